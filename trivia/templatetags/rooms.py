"""Tags for a live room's screens."""

from collections.abc import Iterable

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from trivia.avatar_html import avatar
from trivia.rules.rooms.avatars import Avatar

register = template.Library()


@register.simple_tag
def avatars(looks: Iterable[Avatar]) -> str:
    drawn = "".join(avatar(*look) for look in looks)
    return SafeString(f'<span class="avatars">{drawn}</span>')


@register.simple_tag(takes_context=True)
def with_csrf_tokens(context: template.Context, part: str) -> str:
    """Put this browser's CSRF token into a part, which was rendered once for many phones."""
    field = '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
    return SafeString(part.replace("<!--csrf-->", format_html(field, context["csrf_token"])))
