"""Tags and filters that pages of every subject use."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any
from urllib.parse import quote

from django import template
from django.core.files.storage import default_storage
from django.db.models.fields.files import FieldFile
from django.template.defaultfilters import floatformat
from django.templatetags.static import static
from django.urls import reverse
from django.utils.formats import get_format
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from trivia.rules.bank import sources
from trivia.services.bank import questions
from trivia.services.media import pictures, small_pictures
from trivia.services.site import addresses, idempotency

register = template.Library()


@register.simple_tag
@cache
def icon(name: str) -> str:
    """A decorative symbol from the sprite; the text beside it carries the meaning."""
    sprite = static("icons/sprite.svg")
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', sprite, name
    )


@register.simple_tag
def idempotency_field() -> str:
    """Render the hidden idempotency key, for a page that does not build its whole form."""
    return format_html(
        '<input type="hidden" name="ticket" value="{}">', idempotency.new_idempotency_key()
    )


@register.simple_tag
def report_url(question_id: int, back_to: str) -> str:
    return f"{_report_path(question_id)}?next={quote(back_to)}"


@lru_cache(maxsize=4096)
def _report_path(question_id: int) -> str:
    """Cache the path, because signing and reversing are too slow to repeat on every turn."""
    return reverse("report-question", args=[questions.report_key(question_id)])


@register.filter
def picture_url(picture: str | FieldFile) -> str:
    return default_storage.url(str(picture))


@register.filter
def picture_srcset(picture: str | FieldFile) -> str:
    small = f"{default_storage.url(f'small/{picture}')} {small_pictures.SIDE}w"
    return f"{small}, {picture_url(picture)} {pictures.MAX_SIDE}w"


register.simple_tag(sources.shown, name="source_of")


@register.simple_tag
def decimal_mark() -> str:
    return str(get_format("DECIMAL_SEPARATOR"))


@register.filter
def figure_value(figures: Mapping[str, Any], key: str) -> Any:
    return figures.get(key)


@register.filter
def figure(figures: Mapping[str, Any], key: str) -> str:
    value = figures.get(key)
    if isinstance(value, bool):
        return gettext("Yes") if value else gettext("No")
    return floatformat(value, "-1")


@register.simple_tag
def qr_code(url: str, mask: int | None = None) -> SafeString:
    """Draw dark on white in both themes, as cameras expect. Screen readers skip the picture.

    Most of the time goes on trying all eight masks, so a page of many codes names one.
    """
    import segno  # noqa: PLC0415 (an idle site stays small)

    svg = segno.make(url, micro=False, mask=mask).svg_inline(
        omitsize=True, svgclass="qr", light="#fff", border=2
    )
    return SafeString(svg.replace("<svg", '<svg aria-hidden="true"', 1))


@register.filter
def is_out_of_reach(link: str) -> bool:
    return addresses.is_out_of_reach(link)
