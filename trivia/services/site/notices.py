"""The privacy notice and the legal notice, which the admin writes and every page links to."""

from django.core.cache import caches
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from trivia.models import SiteValue

NOTICES = {"privacy": _("Privacy notice"), "legal": _("Legal notice")}
MAX_LENGTH = 50_000
# Each process remembers which notices exist for this long, to save every page a query.
REMEMBERED_SECONDS = 60
_KEY = "written_notices"


def read(name: str) -> str:
    return SiteValue.objects.read(f"{name}_notice")


def write(name: str, text: str) -> None:
    SiteValue.objects.write(f"{name}_notice", text)
    caches["template_fragments"].delete(_KEY)


def written() -> list[str]:
    names: list[str] | None = caches["template_fragments"].get(_KEY)
    if names is None:
        stored = SiteValue.objects.filter(name__in=[f"{name}_notice" for name in NOTICES])
        found = set(stored.exclude(value="").values_list("name", flat=True))
        names = [name for name in NOTICES if f"{name}_notice" in found]
        caches["template_fragments"].set(_KEY, names, REMEMBERED_SECONDS)
    return names


def last_known() -> list[str]:
    """Like `written`, for a page that must not use the database."""
    return list(caches["template_fragments"].get(_KEY, []))


def as_html(text: str) -> SafeString:
    """Draw Markdown without its HTML, and without pictures, which would load from other sites."""
    import nh3  # noqa: PLC0415
    from markdown_it import MarkdownIt  # noqa: PLC0415

    parser = MarkdownIt("js-default", {"breaks": True, "linkify": True}).disable("image")
    html = nh3.clean(parser.render(text))
    # A wide table scrolls by itself, which a keyboard can do only if it takes the focus.
    return SafeString(html.replace("<table>", '<table tabindex="0">'))
