"""Tags for the lists of rooms and assignments, and for their times."""

from datetime import datetime

from django import template
from django.utils import timezone

from trivia import dates
from trivia.models import User
from trivia.rules.groups import gradebook
from trivia.services.site import report_expiry
from trivia.services.sittings import listing

register = template.Library()
register.filter("whole_percent", gradebook.rounded)
register.simple_tag(listing.with_states)
register.simple_tag(report_expiry.days, name="report_days")


@register.filter
def in_zone_of(moment: datetime, owner: User) -> str:
    with timezone.override(owner.zone):
        return dates.when(moment, "time and zone")
