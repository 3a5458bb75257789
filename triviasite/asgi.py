"""The site as `serve` runs it: Django's views on thread pools, beside the rooms' own handlers."""

from django.conf import settings
from django.utils.module_loading import import_string

from triviasite import wsgi
from triviasite.web import server

# These are imported late because they need the apps that the WSGI application has loaded.
Site = import_string("triviasite.web.traffic.Site")
with_answers = import_string("triviasite.answers.with_answers")
with_streams = import_string("trivia.live.stream.with_streams")

server.tune_interpreter()
pages = Site(wsgi.application, spool_dir=settings.FILE_UPLOAD_TEMP_DIR)
application = with_streams(with_answers(pages))
