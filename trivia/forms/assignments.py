"""Assigning a quiz, and changing an assignment's times."""

from datetime import datetime
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from django import forms
from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from trivia.forms.games import IdempotentForm, OptionalNumberField, PlainSelect
from trivia.forms.quizzes.quizzes import NicknameForm
from trivia.models import Group, User
from trivia.rules.quizzes import MAX_QUESTIONS
from trivia.rules.quizzes.assignments import MAX_ATTEMPTS, MAX_MINUTES


@cache
def _zones() -> list[tuple[str, str]]:
    names = {name for name in available_timezones() if "/" in name} | {"UTC", settings.TIME_ZONE}
    return [(name, name.replace("_", " ")) for name in sorted(names)]


class TimeField(forms.DateTimeField):
    def __init__(self, label: Any, help_text: Any = "") -> None:
        widget = forms.DateTimeInput(attrs={"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")
        super().__init__(label=label, help_text=help_text, required=False, widget=widget)

    def validate(self, value: datetime | None) -> None:
        if value and not 2000 <= value.year <= 3000:
            problem = _("That is too far ahead. Leave it empty to keep it open.")
            raise forms.ValidationError(
                problem if value.year > 3000 else _("That time has passed.")
            )


class ZonedForm(forms.Form):
    """Its times are shown in the host's zone, and read in the zone that is sent with them."""

    time_zone = forms.ChoiceField(
        label=_("Time zone"), choices=_zones, required=False, widget=PlainSelect
    )

    def __init__(self, host: User, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.initial["time_zone"] = str(host.zone)
        for name, value in self.initial.items():
            if isinstance(value, datetime):
                self.initial[name] = timezone.make_naive(value, host.zone)
        # time-zone.js picks the browser's zone for a host who has not picked one.
        if not (
            host.time_zone
            or self.is_bound
            or self.initial.get("closes_at")
            or self.initial.get("opens_at")
        ):
            self.fields["time_zone"].widget.attrs["data-guess"] = "yes"

    def full_clean(self) -> None:
        name = self.data.get("time_zone", "")
        with timezone.override(ZoneInfo(name if name in dict(_zones()) else settings.TIME_ZONE)):
            super().full_clean()

    def clean_closes_at(self) -> datetime | None:
        closes_at: datetime | None = self.cleaned_data["closes_at"]
        if closes_at and closes_at <= timezone.now() and not self._is_unchanged("closes_at"):
            raise forms.ValidationError(_("That time has passed."))
        return closes_at

    def _is_unchanged(self, name: str) -> bool:
        before = self.initial.get(name)
        return bool(before and self.data.get(name) == f"{before:%Y-%m-%dT%H:%M}")


class TimesForm(ZonedForm):
    closes_at = TimeField(_("Closing time (optional)"), _("You can also close it yourself."))
    opens_at = TimeField(_("Opening time"), _("Empty to open it at once."))
    minutes = OptionalNumberField(
        1,
        MAX_MINUTES,
        label=_("Time limit, in minutes"),
        help_text=_("It runs from when each player starts."),
    )
    attempts = OptionalNumberField(
        1, MAX_ATTEMPTS, label=_("Attempts"), help_text=_("Empty for one.")
    )

    field_order = ("opens_at", "closes_at", "time_zone")

    def clean_attempts(self) -> int:
        return self.cleaned_data["attempts"] or 1

    def clean(self) -> dict[str, Any]:
        opens_at, closes_at = (self.cleaned_data.get(name) for name in ("opens_at", "closes_at"))
        if opens_at and closes_at and closes_at < opens_at:
            self.add_error("opens_at", _("It must open before it closes."))
        return self.cleaned_data


class AssignForm(TimesForm, IdempotentForm):
    groups = forms.ModelMultipleChoiceField(
        Group.objects.none(),
        label=_("For these groups"),
        help_text=_(
            "Each gets an assignment of its own. With none, anyone with the link can play."
        ),
        to_field_name="key",
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    holds_answers_back = forms.ChoiceField(
        label=_("Show the right answers"),
        choices=[("", _("After each question")), ("yes", _("Only once it closes"))],
        required=False,
        initial="",
        widget=forms.RadioSelect,
    )
    counts_last = forms.BooleanField(
        label=_("The last attempt counts, not the best"), required=False
    )
    is_shuffled = forms.BooleanField(label=_("Shuffle the questions"), required=False)
    drawn = OptionalNumberField(
        1, MAX_QUESTIONS, label=_("Ask this many, at random"), help_text=_("Empty for all.")
    )
    no_clues = forms.BooleanField(label=_("Clues off"), required=False)

    _OPTIONS = (
        "opens_at",
        "minutes",
        "attempts",
        "counts_last",
        "drawn",
        "is_shuffled",
        "no_clues",
    )

    def __init__(self, host: User, **kwargs: Any) -> None:
        super().__init__(host, **kwargs)
        groups: Any = self.fields["groups"]
        groups.queryset = Group.objects.run_by(host).order_by("title")

    def folded(self) -> list[forms.BoundField]:
        return [self[name] for name in ("time_zone", *self._OPTIONS)]

    def is_unfolded(self) -> bool:
        """The time zone always has a value, so only an error in it counts."""
        is_set = any(self[name].value() for name in self._OPTIONS)
        return is_set or any(field.errors for field in self.folded())

    def clean_holds_answers_back(self) -> bool:
        return bool(self.cleaned_data["holds_answers_back"])

    def clean(self) -> dict[str, Any]:
        options = super().clean()
        options["has_clues"] = not options.pop("no_clues")
        return options


class ExtensionForm(ZonedForm):
    closes_at = TimeField(_("Later deadline"), _("Nobody sees held-back answers before then."))
    extra_minutes = OptionalNumberField(
        1,
        MAX_MINUTES,
        label=_("Extra minutes"),
        help_text=_("They are added to the limit, which runs from the member’s Start."),
    )

    field_order = ("closes_at", "time_zone")


class StartForm(NicknameForm):
    """A later attempt names its number, so that a double click starts only one."""

    attempt = forms.IntegerField(
        min_value=1, max_value=MAX_ATTEMPTS + 1, required=False, widget=forms.HiddenInput
    )

    def __init__(self, *, asks_nickname: bool, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        if not asks_nickname:
            del self.fields["nickname"]
