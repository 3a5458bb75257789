"""Keeps processes running until it is told to stop."""

import gc
import logging
import multiprocessing
import signal
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from multiprocessing.process import BaseProcess
from typing import Any

from django.db import connections

from trivia.management.serving.children import run_as_child

logger = logging.getLogger(__name__)

# Forked children share the loaded site's memory and start at once, but only Linux forks safely.
START_METHOD = "fork" if sys.platform == "linux" else "spawn"
POLL_SECONDS = 0.2
RESTART_SECONDS = 2  # One child is started at most once in this time.
GRACE_SECONDS = 8


@dataclass
class Child:
    name: str
    target: Callable[..., None]
    args: tuple[Any, ...] = ()
    process: BaseProcess | None = None
    started_at: float = 0

    def keep_running(self) -> None:
        if self.process is not None:
            if self.process.is_alive() or time.monotonic() < self.started_at + RESTART_SECONDS:
                return
            logger.error("The %s died (code %s). Restarting it.", self.name, self.process.exitcode)
            self.process.close()
        context: Any = multiprocessing.get_context(START_METHOD)
        process = context.Process(target=run_as_child, args=(self.target, *self.args))
        process.start()
        self.process, self.started_at = process, time.monotonic()


class Supervisor:
    def __init__(self, children: Sequence[Child]) -> None:
        self.children = children
        self.stopping = False

    def run(self, *, is_ready: Callable[[], bool], on_ready: Callable[[], None]) -> None:
        """Run the children until Ctrl-C or SIGTERM, and call `on_ready` once they are up."""
        signal.signal(signal.SIGINT, self._ask_to_stop)
        signal.signal(signal.SIGTERM, self._ask_to_stop)
        _prepare_to_fork()
        ready = False
        try:
            while not self.stopping:
                for child in self.children:
                    child.keep_running()
                if not ready and (ready := is_ready()):
                    on_ready()
                time.sleep(POLL_SECONDS)
        finally:
            _stop([child.process for child in self.children if child.process])

    def _ask_to_stop(self, *_signal: object) -> None:
        self.stopping = True


def _prepare_to_fork() -> None:
    connections.close_all()
    # Garbage collection in a child writes to every inherited object, which would copy the shared
    # memory. Frozen objects are skipped.
    gc.freeze()


def _stop(processes: Sequence[BaseProcess]) -> None:
    for process in processes:
        process.terminate()
    deadline = time.monotonic() + GRACE_SECONDS
    for process in processes:
        process.join(max(0, deadline - time.monotonic()))
        if process.is_alive():
            process.kill()
            process.join(GRACE_SECONDS)
