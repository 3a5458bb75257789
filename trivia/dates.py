"""Dates and times as people read them. Each language's catalogue has its own patterns."""

from datetime import date, datetime

from django.utils import dateformat, timezone
from django.utils.translation import pgettext_lazy

PATTERNS = {
    # Translators: These are patterns for Django's date filter. This one gives "3 Feb".
    "day": pgettext_lazy("date pattern", "j M"),
    # Translators: This gives "Tue 3 Feb".
    "short weekday": pgettext_lazy("date pattern", "D j M"),
    # Translators: This gives "Tuesday 3 February". Put a backslash before a letter of a word.
    "weekday": pgettext_lazy("date pattern", "l j F"),
    # Translators: This gives "3 Feb 2026".
    "date": pgettext_lazy("date pattern", "j M Y"),
    # Translators: This gives "3 Feb 2026, 14:30".
    "time": pgettext_lazy("date pattern", "j M Y, H:i"),
    # Translators: This gives "3 Feb 2026, 14:30 CET".
    "time and zone": pgettext_lazy("date pattern", "j M Y, H:i T"),
    # Translators: This gives "3 Feb, 14:30 CET".
    "short time and zone": pgettext_lazy("date pattern", "j M, H:i T"),
}


def when(moment: date, pattern: str) -> str:
    """Write a date in one of the `PATTERNS`. A time is given in the current time zone."""
    local = timezone.localtime(moment) if isinstance(moment, datetime) else moment
    return dateformat.format(local, str(PATTERNS[pattern]))
