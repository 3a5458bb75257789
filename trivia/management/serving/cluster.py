"""The django-q2 cluster, as a child of the supervisor."""

import signal
import time
import uuid
from collections.abc import Callable
from typing import Any

from django_q.cluster import Sentinel, get_mp_context
from django_q.worker import worker

from trivia.management.serving.children import run_as_child


class Flag:
    """The `Event` that django-q2 expects, but with no lock, so a signal handler can set it."""

    raised = False

    def set(self, *_signal: object) -> None:
        self.raised = True

    def is_set(self) -> bool:
        return self.raised

    def wait(self, seconds: float) -> bool:
        time.sleep(seconds)
        return self.raised


class SupervisedSentinel(Sentinel):
    """django-q2's sentinel, changed so that its child processes exit when it dies."""

    def spawn_process(self, target: Callable[..., None], *args: Any) -> Any:
        process = get_mp_context().Process(target=run_as_child, args=(target, *args), daemon=True)
        if target is worker:
            process.timer = args[2]
            self.pool.append(process)
        process.start()
        return process

    def stop(self) -> None:
        # A service manager may signal all processes at once, and a dead worker cannot be stopped.
        self.pool: list[Any] = [process for process in self.pool if process.is_alive()]
        super().stop()


def run() -> None:
    # `qcluster` would put one more process above the sentinel, and not restart it.
    stop = Flag()
    sentinel = SupervisedSentinel(stop, Flag(), uuid.uuid4(), start=False)
    signal.signal(signal.SIGTERM, stop.set)
    sentinel.start()
