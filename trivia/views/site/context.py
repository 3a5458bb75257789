from django.conf import settings
from django.http import HttpRequest

from trivia.services.accounts import hosts
from trivia.services.site import notices

# Each theme maps to the media query that switches the dark stylesheet off or on.
THEMES = {"light": "not all", "dark": "all"}


def appearance(request: HttpRequest) -> dict[str, object]:
    """Choose the theme on the server, so that a page never flashes in the wrong theme."""
    theme = request.COOKIES.get("theme", "")
    return {
        "site_name": settings.TRIVIA_SITE_NAME,
        "theme": theme if theme in THEMES else "",
        "dark_media": THEMES.get(theme, "(prefers-color-scheme: dark)"),
    }


def site(request: HttpRequest) -> dict[str, object]:
    # Error pages can be rendered before the visitor is known.
    user = getattr(request, "user", None)
    player = user if user and user.is_authenticated else None
    has_account = bool(player and not player.is_guest)
    return appearance(request) | {
        "has_account": has_account,
        "members_only": settings.TRIVIA_ACCESS == "members",
        "is_visitor": settings.TRIVIA_ACCESS == "members" and not has_account,
        "offers_languages": len(settings.LANGUAGES) > 1 and not settings.TRIVIA_LANGUAGE,
        "notices": notices.written(),
        "may_host": bool(player and hosts.may_host(player)),
        "is_staff": bool(user and user.is_staff),
        "may_host_party": hosts.may_host_party(player),
        "signup_is_open": settings.TRIVIA_SIGNUP == "open",
    }
