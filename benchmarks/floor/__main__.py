"""Serves the floor on a free loopback port, in the way that `serve` runs one web worker."""

import gc
import socket

import uvicorn
from django.core.wsgi import get_wsgi_application

from benchmarks.floor import answers
from triviasite.web.server import (
    UVICORN_OPTIONS,
    Message,
    Receive,
    Send,
    ThreadedWSGI,
    tune_interpreter,
)

pages = ThreadedWSGI(get_wsgi_application())


async def application(scope: Message, receive: Receive, send: Send) -> None:
    await (answers.application if scope["path"] == answers.PATH else pages)(scope, receive, send)


config = uvicorn.Config(application, **UVICORN_OPTIONS)
tune_interpreter()
gc.freeze()  # `serve` does this too, and it makes later garbage collections quicker.
with socket.create_server(("127.0.0.1", 0), backlog=config.backlog) as listener:
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    print(f"The floor is running at http://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
    uvicorn.Server(config).run(sockets=[listener])
