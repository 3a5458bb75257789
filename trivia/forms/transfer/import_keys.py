"""Correcting a question's right answer in the preview of an import."""

import hashlib
from collections.abc import Mapping
from dataclasses import replace

from django.utils.formats import get_format

from trivia.formats.checks.skipping import NONE_RIGHT
from trivia.formats.records import QuestionRecord, checked, lines_of
from trivia.rules.errors import BadInput
from trivia.rules.kinds import Choice, Several, Typed, entries
from trivia.rules.kinds.base import Kind
from trivia.wording import wording


class KeyField:
    """The right answer of one question of the file. `record` holds it as `data` corrects it.

    This is no Django form, because 500 of those would make the preview slow.
    """

    def __init__(self, number: int, record: QuestionRecord, data: Mapping[str, str]) -> None:
        self._kind = kind = record.kind_as_listed
        self._mark: str = get_format("DECIMAL_SEPARATOR")
        # The name changes with the question, so that a correction never lands on another one
        # after the file is read in another way.
        digest = hashlib.sha256(repr((record.text, kind)).encode()).hexdigest()[:8]
        self.name = f"key_{number}_{digest}"
        self.choices = kind.choices if isinstance(kind, Choice | Several) else ()
        self.has_ticks = isinstance(kind, Several)
        self.has_lines = isinstance(kind, Typed)
        # Stop!'s categories are no answer key.
        self.is_editable = bool(self.choices) or (kind.is_typed and not kind.takes_moves)
        self.text = "\n".join(kind.localized(line, self._mark) for line in kind.written().correct)
        self._right = [at for at, each in enumerate(self.choices) if each in kind.solution_lines()]
        self.record, self.error, self.is_corrected = record, "", False
        if self.is_editable and self.name in data:
            try:
                self._correct(self._posted_kind(data))
            except BadInput as refusal:
                self.error = wording(refusal)

    @property
    def marked(self) -> list[tuple[int, str, bool]]:
        """Each choice's position and text, and whether it is ticked."""
        return [(at, choice, at in self._right) for at, choice in enumerate(self.choices)]

    def _posted_kind(self, data: Mapping[str, str]) -> Kind:
        kind, posted = self._kind, data[self.name]
        if isinstance(kind, Choice):
            self._right = [entries.position(posted, len(kind.choices))]
            return replace(kind, answer=self._right[0])
        if isinstance(kind, Several):
            self._right = [at for at in range(len(kind.choices)) if f"{self.name}_{at}" in data]
            if not self._right:
                raise BadInput(NONE_RIGHT)
            return replace(kind, answers=tuple(self._right))
        if lines_of(posted) == lines_of(self.text):
            return kind
        self.text = posted
        return kind.from_written(kind.written()._replace(correct=lines_of(posted)), self._mark)

    def _correct(self, kind: Kind) -> None:
        if kind == self._kind:
            return
        kind.check()
        correct, wrong, unit, _switches = kind.written()
        record = replace(self.record, correct="\n".join(correct), wrong=wrong, unit=unit)
        self.record = checked(replace(record, listed=self.choices, as_written=None))
        self.is_corrected = True
