"""The host's forms for teams, their points and tie-breaks."""

from typing import Any

from django import forms
from django.utils.formats import get_format
from django.utils.translation import gettext_lazy as _

from trivia.forms.games import IdempotentForm, OptionalNumberField
from trivia.models import Room, Team
from trivia.rules.kinds.base import Written
from trivia.rules.kinds.number import CLOSEST_WINS, Number
from trivia.rules.questions import MAX_TEXT, Card
from trivia.rules.rooms import teams as rules
from trivia.services.rooms.teams import scoring
from trivia.services.sittings import questions
from trivia.wording import as_form_error


def _text(**attrs: Any) -> forms.TextInput:
    return forms.TextInput(attrs={"autocomplete": "off", "dir": "auto", **attrs})


class TeamNameForm(forms.Form):
    name = forms.CharField(label=_("Team name"), widget=_text())


class DealForm(forms.Form):
    team_count = OptionalNumberField(
        2,
        rules.MAX_TEAMS,
        label=_("Number of teams"),
        help_text=_("Players are dealt at random. Later ones go to the smallest team."),
    )


class MoveToTeamForm(forms.Form):
    team = forms.TypedChoiceField(label=_("Team"), coerce=int)

    def __init__(self, room: Room, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        fields: Any = self.fields
        fields["team"].choices = room.teams.present().order_by("name_key").values_list("pk", "name")


class PointsField(forms.IntegerField):
    def to_python(self, value: Any) -> int | None:
        return super().to_python(value and value.replace("\N{MINUS SIGN}", "-"))


class AdjustmentForm(IdempotentForm):
    # The field brings up the full keyboard, because an iPhone's number pad has no minus sign.
    points = PointsField(
        label=_("Points"),
        min_value=-rules.MAX_ADJUSTED_POINTS,
        max_value=rules.MAX_ADJUSTED_POINTS,
        widget=_text(dir="ltr"),
        help_text=_("Such as 5, or -5 to take points away."),
    )
    reason = forms.CharField(label=_("Reason"), max_length=rules.MAX_REASON, widget=_text())

    def clean_points(self) -> int:
        if not self.cleaned_data["points"]:
            raise forms.ValidationError(_("An adjustment of 0 would change nothing."))
        return int(self.cleaned_data["points"])


class UndoAdjustmentForm(forms.Form):
    adjustment = forms.SlugField()


class PaperScoresForm(forms.Form):
    """Only what the host has changed is saved, so an old tab cannot undo a newer one's scores."""

    def __init__(self, room: Room, team: Team, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        stored = dict(team.adjustments.exclude(section=None).values_list("section", "points"))
        self.sections = questions.sections(room)
        for section in self.sections:
            most = questions.most_points(room, section)
            self.fields[f"section_{section.number}"] = OptionalNumberField(
                0,
                most,
                label=_("%(title)s, out of %(most)d") % {"title": section.title, "most": most},
                initial=stored.get(section.number),
                show_hidden_initial=True,
            )
        if scoring.offers_jokers(room):
            self.fields["joker"] = forms.TypedChoiceField(
                label=_("Joker"),
                choices=[("", _("Not played")), *((s.number, s.title) for s in self.sections)],
                coerce=int,
                empty_value=None,
                required=False,
                initial=team.joker,
                show_hidden_initial=True,
            )

    @property
    def changed_scores(self) -> dict[int, int | None]:
        names = {f"section_{section.number}": section.number for section in self.sections}
        return {names[name]: self.cleaned_data[name] for name in self.changed_data if name in names}


class GuessForm(forms.Form):
    round = forms.IntegerField(widget=forms.HiddenInput)
    text = forms.CharField(label=_("Their guess"), widget=_text())


class TieBreakForm(forms.Form):
    step = forms.CharField(widget=forms.HiddenInput, required=False)
    question = forms.CharField(
        label=_("Question"), max_length=MAX_TEXT, required=False, widget=_text()
    )
    answer = forms.CharField(
        label=_("Answer"),
        max_length=100,
        required=False,
        widget=_text(),
        help_text=_("A number, perhaps with its unit."),
    )

    def clean_answer(self) -> Number | None:
        if not (typed := self.cleaned_data["answer"]):
            return None
        with as_form_error():
            written = Written((typed,), switches=(CLOSEST_WINS,))
            kind = Number.from_written(written, get_format("DECIMAL_SEPARATOR"))
            kind.check()
        return kind

    def clean(self) -> dict[str, Any]:
        text, kind = self.cleaned_data.get("question"), self.cleaned_data.get("answer")
        if not self.errors and bool(text) != bool(kind):
            self.add_error("answer" if text else "question", _("Fill in both fields, or neither."))
        return self.cleaned_data | {"card": Card(text, kind=kind) if text and kind else None}
