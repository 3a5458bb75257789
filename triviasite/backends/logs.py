"""Log filters.

They are functions because a logger adds the same function only once, and `serve` sets logging up
twice.
"""

import logging

from django.conf import settings

from trivia import languages


def advise_on_unknown_host(record: logging.LogRecord) -> bool:
    """Replace Django's advice to edit ALLOWED_HOSTS with the variable that this site reads."""
    problem = record.getMessage().partition(" You may need to add")[0]
    record.msg, record.args = "%s To serve that address, set TRIVIA_SITE_URL.", (problem,)
    record.exc_info = None
    return True


def drop_expected_tracebacks(record: logging.LogRecord) -> bool:
    """Log a 403 or 503 in one line. Neither is a bug, and tracebacks would fill the disk."""
    status = getattr(record, "status_code", None)
    if status in {403, 503} and record.exc_info:
        reason = str(record.exc_info[1]).partition("\n")[0]
        # A refusal's reason is in the page's language, and the log is in English.
        if status == 503 or languages.current() == settings.LANGUAGE_CODE:
            record.msg, record.args = "%s (%s)", (record.getMessage(), reason)
        record.exc_info = None
    return True
