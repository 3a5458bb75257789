"""A player's avatar as HTML. The page needs css/rooms/avatars.css."""

from functools import lru_cache

from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from trivia.rules.rooms.avatars import BODIES, COLORS


@lru_cache(maxsize=BODIES * COLORS)
def avatar(body: int, color: int) -> SafeString:
    """Draw an avatar, hidden from screen readers. Numbers that are out of range wrap round."""
    return format_html(
        '<svg class="avatar avatar-color-{}" aria-hidden="true"><use href="{}#body-{}"/></svg>',
        color % COLORS,
        static("icons/avatars.svg"),
        body % BODIES,
    )
