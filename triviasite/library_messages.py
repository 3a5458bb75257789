"""Messages of Django and django-q2 that some of their own catalogues lack.

Nothing imports this. Listing them here puts them in the site's catalogues, which come first.
"""

from django.utils.translation import gettext_noop, ngettext_lazy

MESSAGES = (
    ngettext_lazy(
        "This password is too short. It must contain at least %d character.",
        "This password is too short. It must contain at least %d characters.",
    ),
    gettext_noop("Reset password"),
    gettext_noop("Set password"),
    gettext_noop("Failed tasks"),
    gettext_noop("Queued tasks"),
    gettext_noop("Scheduled tasks"),
    gettext_noop("Successful tasks"),
)
