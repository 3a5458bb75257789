"""Tags for the lists of rooms and assignments, and for their times."""

from datetime import datetime

from django import template
from django.utils import formats, timezone

from trivia.models import User
from trivia.rules import gradebook
from trivia.services.sittings import listing

register = template.Library()
register.filter("whole_percent", gradebook.rounded)
register.simple_tag(listing.with_states)


@register.filter
def in_zone_of(moment: datetime, owner: User) -> str:
    return formats.date_format(timezone.localtime(moment, owner.zone), "j M Y, H:i T")
