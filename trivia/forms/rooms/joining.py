from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from trivia.forms.quizzes.quizzes import NicknameForm

MAX_PIN_OR_CODE = 40


class JoinForm(NicknameForm):
    pin = forms.CharField(
        label=_("PIN or code"),
        max_length=MAX_PIN_OR_CODE,
        widget=forms.TextInput(
            attrs={
                "autocomplete": "off",
                "autocapitalize": "characters",
                "autocorrect": "off",
                "spellcheck": "false",
            }
        ),
    )

    field_order = ("pin", "nickname")

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        # A member, a player who rejoins and a room with generated names need no nickname.
        self.fields["nickname"].required = False
        has_pin = bool(self.initial.get("pin"))
        if not has_pin:
            self.fields["nickname"].help_text = _("With a code, leave this empty.")
        self.fields["nickname"].widget.attrs["autofocus"] = has_pin
        self.fields["pin"].widget.attrs["autofocus"] = not has_pin
