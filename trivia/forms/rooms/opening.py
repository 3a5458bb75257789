"""The options of a new room."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from trivia.forms.games import AnyDifficultyField, IdempotentForm, OptionalNumberField
from trivia.models import Category, Group, Quiz, Room, User
from trivia.rules import rooms as rules
from trivia.rules.quizzes import MAX_SECONDS, MIN_SECONDS
from trivia.rules.rooms import Format
from trivia.rules.rooms.teams import MAX_TEAMS
from trivia.services import bank
from trivia.services.rooms import opening

DEFAULT_ROUNDS = 10


class EndedRoomField(forms.ModelChoiceField):
    """The room whose players come along to a new one."""

    def __init__(self) -> None:
        problem = _("That room is gone, or is not yours. Open this page again for a new room.")
        super().__init__(
            Room.objects.none(),
            to_field_name="key",
            required=False,
            widget=forms.HiddenInput,
            error_messages={"invalid_choice": problem},
        )

    def limit_to(self, host: User | None) -> None:
        if host:
            self.queryset = Room.objects.run_by(host)


class GroupField(forms.ModelChoiceField):
    def __init__(self, **kwargs: Any) -> None:
        problem = _("That group is gone, or is not yours.")
        super().__init__(
            Group.objects.none(),
            label=_("Group"),
            to_field_name="key",
            error_messages={"invalid_choice": problem},
            **kwargs,
        )

    def limit_to(self, host: User) -> None:
        self.queryset = Group.objects.run_by(host).order_by("title", "pk")


class RoomForm(IdempotentForm):
    formats = (
        (Format.CLASSIC, _("Classic"), _("Everyone for themselves, against the clock.")),
        (Format.TEAMS, _("Teams"), _("Everyone answers, and each team gets its average.")),
        (
            Format.PUB,
            _("Pub quiz"),
            _("One answer sheet for each table, with sections and jokers."),
        ),
    )

    format = forms.ChoiceField(choices=[each[:2] for each in formats], required=False)
    quiz = forms.ModelChoiceField(
        Quiz.objects.none(),
        label=_("Questions"),
        to_field_name="key",
        required=False,
        empty_label=_("Random, from the bank"),
    )
    group = GroupField(
        required=False,
        empty_label=_("No group"),
        help_text=_("Its members join as themselves, and their results go into its gradebook."),
    )
    categories = forms.ModelMultipleChoiceField(
        Category.objects.all(),
        label=_("Categories (none means all)"),
        to_field_name="name",
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    difficulty = AnyDifficultyField()
    rounds = OptionalNumberField(
        1, rules.MAX_ROUNDS, label=_("How many questions"), initial=DEFAULT_ROUNDS
    )
    seconds = OptionalNumberField(
        MIN_SECONDS,
        MAX_SECONDS,
        label=_("Seconds to answer"),
        initial=rules.DEFAULT_SECONDS,
        help_text=_("5 to 240, or empty for no limit."),
    )
    reading = OptionalNumberField(
        0,
        rules.MAX_READING,
        label=_("Seconds to read"),
        initial=rules.DEFAULT_READING,
        help_text=_("Before the choices show."),
    )
    ignores_speed = forms.BooleanField(
        label=_("Speed off: every correct answer earns 1000"), required=False
    )
    counts_values = forms.BooleanField(
        label=_("Values on: a question worth 10 earns twice the usual points"), required=False
    )
    sells_clues = forms.BooleanField(
        label=_("Clues on: each costs a player two fifths of the points"), required=False
    )
    runs_itself = forms.BooleanField(
        label=_("Runs itself: it moves on after each reveal"), required=False
    )
    team_count = OptionalNumberField(
        2,
        MAX_TEAMS,
        label=_("Deal players into this many teams"),
        help_text=_("Empty lets them make their own."),
    )
    pub_seconds = OptionalNumberField(
        MIN_SECONDS,
        MAX_SECONDS,
        label=_("Seconds for each question"),
        help_text=_("Empty for no clock. Answers stay open either way."),
    )
    no_jokers = forms.BooleanField(label=_("No jokers"), required=False)
    after = EndedRoomField()

    def __init__(self, host: User, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        fields: Any = self.fields
        fields["quiz"].queryset = Quiz.objects.run_by(host).order_by("-changed_at")
        fields["after"].limit_to(host)
        fields["group"].limit_to(host)
        self.host = host
        if (after := self.initial.get("after")) and not self.initial.get("group"):
            kept = opening.group_kept(host, fields["after"].queryset.filter(key=after).first())
            self.initial["group"] = kept and kept.key
        fields["categories"].choices = [(each.name, each.name) for each in bank.index().listed()]

    @property
    def chosen_format(self) -> str:
        chosen = self["format"].value()
        return str(chosen if chosen in list(Format) else Format.CLASSIC)

    def clean(self) -> dict[str, Any]:
        options = self.cleaned_data
        if options.get("quiz"):
            # Picking a quiz hides the draw's fields, so they must not stop the form.
            options.update(categories=[], difficulty="", rounds=None)
            self._forgive("categories", "difficulty", "rounds")
        if "group" not in self.data:
            options["group"] = opening.group_kept(self.host, options.get("after"))
        options["rounds"] = options.get("rounds") or DEFAULT_ROUNDS
        if options.get("reading") is None:
            options["reading"] = rules.DEFAULT_READING
        if "seconds" not in self.data:
            options["seconds"] = rules.DEFAULT_SECONDS
        options["counts_speed"] = not options.pop("ignores_speed")
        options["has_jokers"] = not options.pop("no_jokers")
        options["format"] = self.chosen_format
        pub_seconds = options.pop("pub_seconds", None)
        if options["format"] == Format.PUB:
            options.update(seconds=pub_seconds, reading=0, counts_speed=False, counts_values=False)
            options.update(sells_clues=False, runs_itself=False)
            self._forgive("seconds", "reading")
        else:
            if options["runs_itself"] and options.get("seconds", 0) is None:
                self.add_error("seconds", _("A room that runs itself needs a time limit."))
            self._forgive("pub_seconds")
        if options["format"] == Format.CLASSIC:
            options["team_count"] = None
            self._forgive("team_count")
        return options

    def _forgive(self, *names: str) -> None:
        for name in names:
            self.errors.pop(name, None)
