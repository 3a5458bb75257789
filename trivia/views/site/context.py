from django.conf import settings
from django.http import HttpRequest

from trivia.services.quizzes import library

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
    return appearance(request) | {
        "has_account": bool(user and user.is_authenticated and not user.is_guest),
        "may_host": bool(user and user.is_authenticated and library.may_host(user)),
        "is_staff": bool(user and user.is_staff),
        "anyone_may_host": settings.TRIVIA_HOSTING == "open",
        "signup_is_open": settings.TRIVIA_SIGNUP == "open",
    }
