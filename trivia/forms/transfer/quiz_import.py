"""The part of an import's preview that compares the file with the quiz."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from trivia.formats.records import Reading
from trivia.forms.transfer.import_keys import KeyField
from trivia.forms.transfer.importing import for_the_page
from trivia.models import Quiz
from trivia.rules.errors import BadInput, gettext_noop
from trivia.rules.quizzes import MAX_QUESTIONS
from trivia.services.quizzes import importing
from trivia.services.quizzes.importing import Action, Step
from trivia.wording import wording

MARKS = {
    "unsure": _("Your choice"),
    "changed": _("Changed"),
    "new": _("New"),
    "same": _("Same"),
}
_MARK_OF = {None: "unsure", Action.UPDATE: "changed", Action.ADD: "new", Action.NOTHING: "same"}
_ACTIONS = {
    Action.UPDATE: _("Update question %(number)s"),
    Action.ADD: _("Add it as a new question"),
    Action.LEAVE_OUT: _("Leave it out"),
}
_FIELDS = {
    "kind": _("Kind"),
    "correct": _("Right answer"),
    "choices": _("Choices"),
    "unit": _("Unit"),
    "switches": _("Options"),
    "is_formatted": _("Formatted text"),
    "text": _("Question"),
    "picture": _("Another picture"),
    "clip": _("Another clip, or other details of it"),
    "value": _("Value"),
    "seconds": _("Seconds"),
    "section": _("Section heading"),
    "clue1": _("First clue"),
    "clue2": _("Second clue"),
    "explanation": _("Explanation"),
    "source": _("Source"),
}


def _field_name(step: Step) -> str:
    return f"action_{step.number}"


@dataclass(frozen=True)
class Row:
    step: Step
    chosen: str | None
    key: KeyField | None = None
    warnings: Sequence[str] = ()

    @property
    def field(self) -> str:
        return _field_name(self.step)

    @property
    def mark(self) -> str:
        return _MARK_OF[self.step.default]

    @property
    def label(self) -> str:
        return str(MARKS[self.mark])

    @property
    def where(self) -> str:
        return wording(self.step.match.record.where)

    @property
    def changes(self) -> list[tuple[object, ...]]:
        changes = dict(self.step.changes)
        if titles := changes.get("kind"):
            changes["kind"] = (gettext(titles[0]), gettext(titles[1]))
        if flags := changes.get("is_formatted"):
            changes["is_formatted"] = (_("No"), _("Yes")) if flags[1] else (_("Yes"), _("No"))
        if not self.step.match.record.kind.is_scored and "correct" in changes:
            changes["choices"] = changes.pop("correct")
        return [(label, *changes[name]) for name, label in _FIELDS.items() if name in changes]

    @property
    def keeps_old_help(self) -> bool:
        """Whether clues or an explanation written for the old answer would stay."""
        match = self.step.match
        return "correct" in self.step.changes and any(
            getattr(match.stored, name) and name not in self.step.changes
            for name in ("clue1", "clue2", "explanation")
        )

    @property
    def options(self) -> list[tuple[str, str, bool]]:
        """Each option's value and label, and whether it is selected."""
        step = self.step
        selected = self.chosen if self.chosen in step.options else step.default
        return [
            (each, _ACTIONS[each] % {"number": step.stored_number}, each == selected)
            for each in step.options
        ]


class Comparison:
    """The data that `quizzes/import_preview.html` shows, with the choices that `data` holds."""

    def __init__(
        self, quiz: Quiz, reading: Reading, data: Mapping[str, str], *, is_reread: bool
    ) -> None:
        self.keys = [KeyField(at, each, data) for at, each in enumerate(reading.records, start=1)]
        self.plan = plan = importing.plan(quiz, [key.record for key in self.keys])
        self._quiz, self._warnings = quiz, reading.warnings
        # Once the file is read in another way, the choices may be about other questions.
        data = {} if is_reread else data
        self.checksum_seen = data.get("checksum", "")
        # Choices made for an older state of the quiz may now be about other questions.
        is_stale = self.checksum_seen not in ("", plan.checksum)
        self.chosen = {
            step.number: data[name]
            for step in plan.steps
            if (name := _field_name(step)) in data and not is_stale
        }

    @property
    def corrections(self) -> int:
        return sum(key.is_corrected for key in self.keys)

    def check_keys(self) -> None:
        if key := next((key for key in self.keys if key.error), None):
            raise BadInput(
                gettext_noop(
                    "Nothing was imported yet. Correct the answer at %(where)s: %(error)s"
                ),
                where=key.record.where,
                error=key.error,
            )

    @cached_property
    def _all_rows(self) -> list[Row]:
        warnings = defaultdict(list)
        for warning in self._warnings:
            warnings[warning.params.get("where")].append(for_the_page(warning))
        return [
            Row(step, self.chosen.get(step.number), key, warnings.get(key.record.where, ()))
            for step, key in zip(self.plan.steps, self.keys, strict=True)
        ]

    @property
    def counts(self) -> list[tuple[str, object, int]]:
        counted = Counter(row.mark for row in self._all_rows)
        return [(mark, label, counted[mark]) for mark, label in MARKS.items() if counted[mark]]

    @cached_property
    def shows_marks(self) -> bool:
        """In an empty quiz, “New” beside every question would say nothing."""
        return self._quiz.questions.exists() or any(row.mark != "new" for row in self._all_rows)

    @cached_property
    def rows(self) -> list[Row]:
        """Those that need a look come first. Only a file's repeats can be over the limit."""

        def urgency(row: Row) -> tuple[bool, bool, int]:
            match = row.step.match
            is_plain = not (row.step.options or match.is_contradicted or row.warnings)
            return match.is_repeat, is_plain, list(MARKS).index(row.mark)

        return sorted(self._all_rows, key=urgency)[:MAX_QUESTIONS]

    @property
    def more_rows(self) -> int:
        return len(self._all_rows) - len(self.rows)
