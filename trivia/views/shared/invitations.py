from django.http import HttpRequest
from django.urls import reverse

from trivia.views.base import shareable_url


class JoinAddress:
    """Where people go to type a room's PIN or a member's code."""

    def __init__(self, request: HttpRequest) -> None:
        self.url = shareable_url(request, reverse("join"))
        # This form is short enough to read out or to type.
        self.short = self.url.partition("://")[2].rstrip("/")

    def link(self, pin_or_code: str | None) -> str:
        return f"{self.url}?pin={pin_or_code}"
