"""What the buttons on a room's screens send."""

from typing import Any

from django import forms

from trivia.services.rooms import controls


class ButtonForm(forms.Form):
    button = forms.ChoiceField(choices=[(name, name) for name in controls.BUTTONS])
    step = forms.CharField(required=False)


class UndoVoidForm(forms.Form):
    unvoid = forms.IntegerField()


class RemoteMarkForm(forms.Form):
    """A button sends one value, so `mark` holds the round, the answer's digest and the verdict."""

    mark = forms.RegexField(r"^[0-9]{1,4} [0-9a-f]+ (yes|no)$")

    def clean_mark(self) -> dict[str, Any]:
        round, digest, verdict = self.cleaned_data["mark"].split()
        return {"round": int(round), "digest": digest, "is_accepted": verdict == "yes"}


class OwnSeatForm(forms.Form):
    team = forms.IntegerField(required=False, min_value=1, max_value=2**63 - 1)
    team_name = forms.CharField(required=False)
    team_code = forms.CharField(required=False)
    joker = forms.IntegerField(required=False)
    no_joker = forms.IntegerField(required=False)
    vote = forms.RegexField(r"^[0-9a-f]+ (yes|no)$", required=False)
