"""Log filters."""

import logging

from django.conf import settings

from trivia import languages

ADVICE = " To serve that address, set TRIVIA_SITE_URL."


class UnknownHostFilter(logging.Filter):
    """Replaces Django's advice to edit ALLOWED_HOSTS with the variable that this site reads."""

    def filter(self, record: logging.LogRecord) -> bool:
        # A process that sets Django up twice has this filter twice.
        problem = record.getMessage().partition(" You may need to add")[0].removesuffix(ADVICE)
        record.msg = f"%s{ADVICE}"
        record.args = (problem,)
        record.exc_info = None
        return True


class OneLineFilter(logging.Filter):
    """Logs a 403 or 503 in one line. Neither is a bug, and tracebacks would fill the disk."""

    def filter(self, record: logging.LogRecord) -> bool:
        status = getattr(record, "status_code", None)
        if status in {403, 503} and record.exc_info:
            reason = str(record.exc_info[1]).partition("\n")[0]
            # A refusal's reason is in the page's language, and the log is in English.
            if status == 503 or languages.current() == settings.LANGUAGE_CODE:
                record.msg, record.args = "%s (%s)", (record.getMessage(), reason)
            record.exc_info = None
        return True
