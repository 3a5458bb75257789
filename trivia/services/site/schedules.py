"""The tasks that run at set intervals."""

from django.db import connection
from django_q.models import Schedule

# These task names must never change, because queued and scheduled runs survive an upgrade.
SCHEDULES = {
    "Reminders": {"func": "trivia.tasks.send_reminders", "schedule_type": Schedule.HOURLY},
    "Housekeeping": {"func": "trivia.tasks.clean_up", "schedule_type": Schedule.DAILY},
    "Heartbeat": {"func": "trivia.tasks.beat", "schedule_type": Schedule.MINUTES, "minutes": 1},
}


def register() -> None:
    """Add the missing schedules. Existing ones are kept, as staff may have edited them."""
    if Schedule._meta.db_table not in connection.introspection.table_names():
        return  # django-q2's migrations have not been applied yet.
    present = set(Schedule.objects.values_list("name", flat=True))
    for name, fields in SCHEDULES.items():
        if name not in present:
            Schedule.objects.create(name=name, **fields)
