"""A lane is a pool of threads with a bounded queue. Requests in one lane never wait for another."""

import asyncio
import sys
from collections import deque
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context
from typing import TypeVar

Result = TypeVar("Result")

MAX_WAITING = 2000
MAX_WAIT_SECONDS = 2.5
MAX_PATIENT_WAIT_SECONDS = 10
USUAL_SWITCH_SECONDS = sys.getswitchinterval()
QUICK_SWITCH_SECONDS = 0.0002


class Busy(Exception):
    """The queue was full, or the request waited in it for too long. It has not run."""


class ClientLeft(Exception):
    """The client left while its request waited, so the request has not run."""


class Lane:
    def __init__(self, name: str, threads: int, patient: int = 0) -> None:
        """The first `patient` requests in the queue get the longer time limit."""
        self._patient = patient
        self._executor = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self._free = threads
        self._waiting: deque[asyncio.Future[None]] = deque()

    async def run(self, work: Callable[[], Result], leaving: Callable[[], Awaitable]) -> Result:
        """Run `work` on a thread. `leaving` returns once the client has disconnected."""
        if self._free:
            self._free -= 1
        else:
            await self._wait_for_thread(leaving)
        try:
            loop = asyncio.get_running_loop()
            # Each request starts with no context variables, such as another's language.
            return await loop.run_in_executor(self._executor, Context().run, work)
        finally:
            self._pass_thread_on()

    async def _wait_for_thread(self, leaving: Callable[[], Awaitable]) -> None:
        if len(self._waiting) >= MAX_WAITING:
            raise Busy
        loop = asyncio.get_running_loop()
        turn: asyncio.Future[None] = loop.create_future()

        def give_up(reason: type[Exception]) -> None:
            if not turn.done():
                self._waiting.remove(turn)
                turn.set_exception(reason)

        is_patient = len(self._waiting) < self._patient
        seconds = MAX_PATIENT_WAIT_SECONDS if is_patient else MAX_WAIT_SECONDS
        self._waiting.append(turn)
        timer = loop.call_later(seconds, give_up, Busy)
        left = asyncio.ensure_future(leaving())
        left.add_done_callback(lambda _: give_up(ClientLeft))
        try:
            await turn
        finally:
            timer.cancel()
            left.cancel()

    def _pass_thread_on(self) -> None:
        while self._waiting:
            # A turn is cancelled when the server shuts down.
            if not (turn := self._waiting.popleft()).cancelled():
                turn.set_result(None)
                return
        self._free += 1


class LongLane(Lane):
    """A lane for requests that compute for seconds.

    Python runs one thread at a time and switches every 5 ms, so other requests would wait that long
    after each of their queries. Switching sooner costs processor time, so it is done only while
    this lane is in use.
    """

    _requests = 0

    async def run(self, work: Callable[[], Result], leaving: Callable[[], Awaitable]) -> Result:
        self._requests += 1
        sys.setswitchinterval(QUICK_SWITCH_SECONDS)
        try:
            return await super().run(work, leaving)
        finally:
            self._requests -= 1
            if not self._requests:
                sys.setswitchinterval(USUAL_SWITCH_SECONDS)
