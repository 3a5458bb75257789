from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from trivia.forms.games import IdempotentForm
from trivia.forms.nicknames import OptionalNicknameForm
from trivia.forms.rooms.opening import EndedRoomField
from trivia.models import User
from trivia.rules.rooms import party as rules
from trivia.services.rooms.party import PARTIES


class PartyForm(OptionalNicknameForm, IdempotentForm):
    parties = PARTIES
    lengths = rules.MINUTES

    game = forms.ChoiceField(
        choices=[(name, name) for name in PARTIES],
        error_messages=dict.fromkeys(["required", "invalid_choice"], _("Pick one of the games.")),
    )
    minutes = forms.TypedChoiceField(
        choices=[(each, each) for each in rules.MINUTES],
        coerce=int,
        required=False,
        initial=rules.DEFAULT_MINUTES,
        error_messages={"invalid_choice": _("Pick one of the lengths.")},
    )
    after = EndedRoomField()

    def __init__(self, host: User | None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        fields: Any = self.fields
        fields["after"].limit_to(host)
        fields["nickname"].label = _("Your nickname")
        fields["nickname"].help_text = _("Leave it empty to be given one.")

    def clean_minutes(self) -> int:
        return self.cleaned_data["minutes"] or rules.DEFAULT_MINUTES

    def without_own_errors(self) -> list[forms.BoundField]:
        return [self[name] for name in ("game", "minutes", "after")]
