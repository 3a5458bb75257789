"""The kinds whose choices are marked right or wrong. They keep the author's order."""

from collections.abc import Sequence

from django import forms
from django.utils.translation import gettext as _

from trivia.forms.kinds.base import ANY, AnswersForm, EntryField, blaming, fault
from trivia.rules.kinds import entries
from trivia.rules.kinds.choice import TRUE_FALSE, Choice
from trivia.rules.kinds.several import Several

CHOICE_FIELDS = tuple(f"choice{number}" for number in range(1, entries.MAX_CHOICES + 1))
USUAL_CHOICES = 4


class _ChoicesForm(AnswersForm):
    entry_fields = dict.fromkeys(CHOICE_FIELDS, ANY)

    def add_fields(self) -> None:
        for number, name in enumerate(CHOICE_FIELDS, start=1):
            self.fields[name] = EntryField(_("Choice %d") % number)
            self.fields[name].widget.attrs["data-tick"] = self.tick_id(number)

    def tick_id(self, number: int) -> str:
        return f"id_{self.add_prefix('right')}{number}"

    def check_choices(self, typed: Sequence[str], right: Sequence[int], too_few: str) -> None:
        """`typed` has a text for each field, and `right` holds positions in it."""
        if sum(map(bool, typed)) < 2:
            raise fault("choice1" if typed[1] else "choice2", too_few)
        if (repeat := entries.repeated(typed)) is not None:
            raise fault(CHOICE_FIELDS[repeat], _("This repeats another choice."))
        for position in right:
            if not typed[position]:
                raise fault(CHOICE_FIELDS[position], _("This is marked as right, but is empty."))


class ChoiceForm(_ChoicesForm):
    """Choices with one marked right, or true or false in one tap."""

    has_prefix = False
    folded_fields = CHOICE_FIELDS[USUAL_CHOICES:]

    right = forms.IntegerField(required=False)
    truth = forms.ChoiceField(choices=[("true", "true"), ("false", "false")], required=False)

    def usual_choices(self) -> list[forms.BoundField]:
        return [self[name] for name in CHOICE_FIELDS[:USUAL_CHOICES]]

    def show(self, question: Choice) -> None:
        choices = map(_, question.choices) if question.site_words else question.choices
        self.initial.update(zip(CHOICE_FIELDS, choices, strict=False))
        self.initial["right"] = question.answer + 1

    def is_right(self, name: str) -> bool:
        return name == f"choice{self.value_of('right')}"

    def mark_right(self, names: list[str]) -> None:
        self.initial["right"] = CHOICE_FIELDS.index(names[0]) + 1 if len(names) == 1 else None

    def read(self) -> Choice:
        typed = [self.cleaned_data[name] for name in CHOICE_FIELDS]
        right = self.cleaned_data["right"]
        stored_as = {_(word): word for word in TRUE_FALSE}
        if set(filter(None, typed)) == set(stored_as):
            typed = [stored_as.get(choice, "") for choice in typed]
        if truth := self.cleaned_data["truth"]:
            replaceable = {"", *map(str.casefold, (*TRUE_FALSE, *stored_as))}
            if not {choice.casefold() for choice in typed} <= replaceable:
                raise fault("right", _("Empty the choices first, or mark the right one."))
            typed, right = list(TRUE_FALSE), 1 if truth == "true" else 2
        marked = [at for at in range(len(typed)) if at + 1 == right]
        self.check_choices(typed, marked, _("Give at least two choices, or press True or False."))
        if not marked:
            raise fault("right", _("Mark which of the choices is the right one."))
        choices = tuple(filter(None, typed))
        return Choice(choices, choices.index(typed[marked[0]]))


class SeveralForm(_ChoicesForm):
    def add_fields(self) -> None:
        super().add_fields()
        for number, name in enumerate(CHOICE_FIELDS, start=1):
            label = _("Choice %d is right") % number
            self.fields[_tick_of(name)] = forms.BooleanField(label=label, required=False)

    def rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[name], self[_tick_of(name)]) for name in CHOICE_FIELDS]

    def show(self, question: Several) -> None:
        self.initial.update(zip(CHOICE_FIELDS, question.choices, strict=False))
        self.mark_right([CHOICE_FIELDS[position] for position in question.answers])

    def is_right(self, name: str) -> bool:
        return bool(self.value_of(_tick_of(name)))

    def mark_right(self, names: list[str]) -> None:
        self.initial.update((_tick_of(name), name in names) for name in CHOICE_FIELDS)

    def read(self) -> Several:
        typed = [self.cleaned_data[name] for name in CHOICE_FIELDS]
        ticked = [at for at, name in enumerate(CHOICE_FIELDS) if self.is_right(name)]
        self.check_choices(typed, ticked, _("Give at least two choices."))
        for name, choice in zip(CHOICE_FIELDS, typed, strict=True):
            with blaming(name):
                entries.check_lines([choice] if choice else [])
        if not ticked:
            raise fault("right1", _("Tick at least one choice as right."))
        choices = tuple(filter(None, typed))
        return Several(choices, tuple(choices.index(typed[at]) for at in ticked))


def _tick_of(name: str) -> str:
    return name.replace("choice", "right")
