"""Which lane each request takes, and what it is told when that lane is busy."""

import re
from pathlib import Path
from typing import IO
from wsgiref.types import WSGIApplication

from django.core.handlers.wsgi import WSGIRequest

from triviasite.web import outages
from triviasite.web.lanes import MAX_WAITING, Lane, LongLane
from triviasite.web.server import Message, Reply, ThreadedWSGI, environ_of


def _lanes() -> dict[Lane, list[str]]:
    """Each lane with patterns for the start of "METHOD /path".

    The first match counts, and all other requests are pages or moves.
    """
    return {
        Lane("hosts", threads=4, patient=MAX_WAITING): [
            r"\w+ /host/.",
            r"POST /rooms/[^/]+/buttons/",
            r"\w+ /results/[^/]+/mark/",
        ],
        Lane("phones", threads=2, patient=MAX_WAITING): [r"\w+ /(join|rooms)/"],
        Lane("static", threads=2): [r"\w+ /(static/|healthz)"],
        Lane("pictures", threads=2): [r"\w+ /(pictures|clips)/"],
        Lane("passwords", threads=2): [
            r"POST /(accounts|admin)/(login|signup|first-admin|password_change|reset)/",
            r"POST /api/.*/user$",
        ],
        # These wait for the provider, which may be silent.
        Lane("sign-on", threads=4, patient=MAX_WAITING): [r"\w+ /accounts/sign-on/"],
        LongLane("large", threads=2): [
            r"\w+ /admin/people/",
            r"\w+ /accounts/(data|delete)/",
            r"\w+ /results/.",
            r"\w+ /groups/[^/]+/(gradebook\.|practise/)",
            r"\w+ /quizzes/[^/]+/(import/|export\.)",
            r"\w+ /admin/.*/(import|delete)/",
            r"POST /admin/\w+/\w+/$",
        ],
        # Saving a question may mean resizing its picture, which takes up to seconds.
        Lane("editing", threads=2): [r"POST /(quizzes|questions|admin)/"],
    }


class Site(ThreadedWSGI):
    def __init__(self, app: WSGIApplication, *, spool_dir: Path | str | None = None) -> None:
        super().__init__(app, spool_dir=spool_dir)
        self.lanes = [(re.compile("|".join(starts)), lane) for lane, starts in _lanes().items()]

    def lane_for(self, scope: Message) -> Lane:
        request = f"{scope['method']} {scope['path']}"
        usual = super().lane_for(scope)
        return next((lane for start, lane in self.lanes if start.match(request)), usual)

    def busy_reply(self, scope: Message, body: IO[bytes]) -> Reply:
        response = outages.overloaded(WSGIRequest(environ_of(scope, body)))
        return Reply(response.status_code, list(response.items()), response.content)
