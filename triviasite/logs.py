"""Log filters."""

import logging


class UnknownHostFilter(logging.Filter):
    """Django's advice names ALLOWED_HOSTS, which whoever runs this site cannot set."""

    def filter(self, record: logging.LogRecord) -> bool:
        problem = record.getMessage().partition(" You may need to add")[0]
        record.msg = "%s To serve that address, set TRIVIA_SITE_URL."
        record.args = (problem,)
        record.exc_info = None
        return True


class OneLineFilter(logging.Filter):
    """A 403 or a 503 is no bug. A traceback for each would bury the cause, and fill disks."""

    def filter(self, record: logging.LogRecord) -> bool:
        if getattr(record, "status_code", None) in {403, 503} and record.exc_info:
            reason = str(record.exc_info[1]).partition("\n")[0]
            record.msg, record.args = "%s (%s)", (record.getMessage(), reason)
            record.exc_info = None
        return True
