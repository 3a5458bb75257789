"""A web worker."""

import signal
import socket
import sys
from contextlib import suppress
from typing import Any

import uvicorn
from django.conf import settings
from django.urls import reverse
from django.utils.module_loading import import_string

from trivia.services.price import kafka

# These limits on open files are tried in order. Older macOS allows only the last.
OPEN_FILES = (65536, 10240)


class Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # The import is late because a spawned worker loads this module before Django is set up.
        import_string("trivia.live.stream.hub").close()
        await super().shutdown(sockets)


def load_application() -> Any:
    application = import_string(settings.ASGI_APPLICATION)
    # This imports the views and compiles the URLs, so that the first visitor does not wait for it.
    reverse("home")
    return application


def allow_many_connections() -> None:
    """Raise the limit on open files, often 1,024 or 256, since each phone in a room takes two."""
    if sys.platform != "win32":
        import resource  # noqa: PLC0415 - Windows has no such module, and no such limit

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in OPEN_FILES:
            limit = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            with suppress(ValueError, OSError):
                if 0 <= soft < limit:
                    resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))
                return


def run(listener: socket.socket, extra_hosts: list[str]) -> None:
    allow_many_connections()
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *extra_hosts]
    config = uvicorn.Config(load_application(), **settings.TRIVIA_UVICORN_OPTIONS)
    server = Server(config)
    # uvicorn finishes its requests and then raises the signal again, which would kill the process.
    signal.signal(signal.SIGTERM, server.handle_exit)
    try:
        server.run(sockets=[listener])
    finally:
        kafka.flush()  # A forked child runs no exit handlers.
