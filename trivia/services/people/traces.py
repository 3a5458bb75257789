"""Erasing what an ordinary deletion leaves of an account: log entries, lockouts and queued mail."""

from collections.abc import Iterable

from axes.models import AccessAttempt, AccessFailureLog, AccessLog
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model, QuerySet
from django_q.models import OrmQ, Task

from trivia.models import User
from trivia.services.site import rate_limits

# This stands in the admin's log where a name was.
BLANK = "—"
_SEND_MAIL = "trivia.tasks.send_mail"


def keys_of(user: User) -> list[str]:
    """What the person may have typed to sign in, as failed sign-ins and rate limits know it."""
    return [key for key in (user.name_key, user.email_key) if key]


def log_entries_about(model: type[Model], ids: Iterable[int]) -> QuerySet[LogEntry]:
    kind = ContentType.objects.get_for_model(model)
    return LogEntry.objects.filter(content_type=kind, object_id__in=list(map(str, ids)))


def erase(user: User) -> None:
    log_entries_about(User, [user.pk]).update(object_repr=BLANK)
    for written in (user.reports.all(), user.suggestions.all()):
        ids = written.values_list("pk", flat=True)
        log_entries_about(written.model, ids).update(object_repr=BLANK)
        written.delete()
    for key in keys_of(user):
        for sign_ins in (AccessAttempt, AccessFailureLog, AccessLog):
            sign_ins.objects.filter(username=key).delete()
        rate_limits.forget(key)
    # A mail's arguments are its name, the account's id and the address.
    failed = [each for each in Task.objects.filter(func=_SEND_MAIL) if each.args[1] == user.pk]
    waiting = [e for e in OrmQ.objects.all() if e.func() == _SEND_MAIL and e.args()[1] == user.pk]
    for task in (*failed, *waiting):
        task.delete()
