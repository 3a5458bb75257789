"""Publishes messages to Kafka without ever making the caller wait for the broker."""

import atexit
import json
import logging
import os
import threading
import time
from typing import Any

from django.conf import settings

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.1
REPORT_SECONDS = 60
FLUSH_SECONDS = 2  # `serve` leaves a worker about this long to exit after its last requests.

_encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False).encode


class _ErrorCounter:
    """Counts one kind of error, and logs it at most once every REPORT_SECONDS."""

    def __init__(self, line: str) -> None:
        self.line = line
        self.lock = threading.Lock()
        self.count = self.reported = 0
        self.reason = ""
        self.quiet_until = 0.0

    def add(self, reason: object) -> None:
        with self.lock:
            self.count += 1
            self.reason = str(reason)

    def report(self, *, final: bool = False) -> None:
        with self.lock:
            if self.count == self.reported or (time.monotonic() < self.quiet_until and not final):
                return
            self.reported, self.quiet_until = self.count, time.monotonic() + REPORT_SECONDS
            details = {"count": self.count, "reason": self.reason}
        logger.warning(self.line, details)


class _Publisher:
    """A Kafka producer, with a thread that polls it for errors and failed deliveries."""

    def __init__(self) -> None:
        from confluent_kafka import Producer  # noqa: PLC0415 - an extra

        self.errors = _ErrorCounter("Cannot publish to Kafka: %(reason)s")
        self.producer = Producer(
            {
                **settings.TRIVIA_KAFKA,
                "error_cb": lambda error: self.errors.add(error.str()),
                "on_delivery": _count_undelivered,
                "delivery.report.only.error": True,
            }
        )
        self.closing = threading.Event()
        self.thread = threading.Thread(target=self._listen, name="kafka", daemon=True)
        self.thread.start()

    def _listen(self) -> None:
        while not self.closing.wait(POLL_SECONDS):
            self.producer.poll(0)
            self.errors.report()
            _dropped.report()

    def close(self) -> None:
        self.closing.set()
        self.thread.join()
        if self.producer.flush(FLUSH_SECONDS):
            self.producer.purge()
            self.producer.flush(POLL_SECONDS)  # This flush reports the purged messages as dropped.


_dropped = _ErrorCounter(
    "Kafka messages dropped by this process: %(count)d. Latest cause: %(reason)s"
)
_lock = threading.Lock()
# Publishers are stored by process id, because a producer's threads do not survive a fork.
_publishers: dict[int, _Publisher] = {}


def publish(key: str, message: dict[str, Any]) -> None:
    """Queue `message` as JSON if Kafka is configured. A failure is logged, never raised."""
    if not settings.TRIVIA_KAFKA:
        return
    try:
        value = _encode(message).encode()
        _publisher().producer.produce(
            settings.TRIVIA_KAFKA_TOPIC, value, key.encode(errors="backslashreplace")
        )
    except Exception as error:  # noqa: BLE001 - nothing here may fail a guess
        _dropped.add("the buffer is full" if isinstance(error, BufferError) else error)
        _dropped.report()


@atexit.register
def flush() -> None:
    """Send the queued messages at exit, for up to FLUSH_SECONDS, and drop the rest."""
    with _lock:
        publisher = _publishers.pop(os.getpid(), None)
    if publisher:
        publisher.close()
    _dropped.report(final=True)


def _publisher() -> _Publisher:
    pid = os.getpid()
    with _lock:
        if pid not in _publishers:
            _publishers[pid] = _Publisher()
        return _publishers[pid]


def _count_undelivered(error: Any, _message: object) -> None:
    _dropped.add(error.str())
