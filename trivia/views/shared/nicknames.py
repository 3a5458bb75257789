from typing import Any

from django.utils.translation import gettext as _

from trivia.forms.nicknames import OptionalNicknameForm
from trivia.models import User
from trivia.views.base import FormPage


def name_for_friends(sender: User, nickname: str) -> str:
    """Return what an invitation calls its sender."""
    return nickname or (_("Your friend") if sender.is_guest else str(sender))


class NicknamePage(FormPage):
    """A page whose form asks a guest for a nickname. Friends know an account by its own name."""

    form_class = OptionalNicknameForm

    def asks_nickname(self) -> bool:
        return self.player is None or self.player.is_guest

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"asks_nickname": self.asks_nickname()}
