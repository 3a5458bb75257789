"""Collects a file's questions, and then names their categories and scales their marks."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from statistics import median_low
from typing import Any

from trivia.formats import messages
from trivia.formats.lms.drafts import Draft
from trivia.formats.messages import Message, Place
from trivia.formats.records import Reading, excerpt
from trivia.rules.errors import BadInput, gettext_noop
from trivia.rules.questions import DEFAULT_VALUE, MAX_CATEGORY, MAX_VALUE
from trivia.rules.text import name_key

# A category's name, after those of the categories that hold it.
Path = tuple[str, ...]

_ONLY_IN_A_QUIZ = gettext_noop(
    "%(kind)s The bank holds only single choices, but a quiz would take it."
)
_REMARK = gettext_noop("At %(where)s (“%(question)s”): %(remark)s")
_MORE_CAUTIONS = gettext_noop("Further questions changed in such ways: %(count)d.")
_MORE_WARNINGS = gettext_noop("Further questions to check: %(count)d.")


class Collector:
    """The base of the Moodle and QTI readers: call `add` for each question, and then `finish`."""

    def __init__(self, name: str, for_quiz: bool) -> None:
        self.reading = Reading(name, for_quiz=for_quiz)
        self.path: Path = ()
        # These have an entry for each record.
        self._paths: list[Path] = []
        self._marks: list[float | None] = []
        self._cautions: list[Message] = []
        self._warnings: list[Message] = []

    def add(self, draft: Draft, where: Place, mark: float | None = None, **fields: Any) -> None:
        """Raise `BadInput` if the question cannot be played. `fields` override its record's."""
        record, answers = draft.record(), draft.answers
        if not (record.is_choice or self.reading.for_quiz):
            raise BadInput(_ONLY_IN_A_QUIZ, kind=Message(answers.called))
        category = self.path[-1] if self.path else ""
        self.reading.add(replace(record, category=category, where=where, **fields))
        if len(self.reading.records) > len(self._paths):
            self._paths.append(self.path)
            self._marks.append(mark if answers.kind.is_scored else None)
            about = {"where": where, "question": excerpt(draft.question.text)}
            self._cautions += [Message(_REMARK, remark=each, **about) for each in answers.cautions]
            self._warnings += [Message(_REMARK, remark=each, **about) for each in answers.warnings]

    def finish(self) -> Reading:
        reading = self.reading
        names = _distinct_names(self._paths)
        values = _values([mark for mark in self._marks if mark is not None], reading.for_quiz)
        sections = _sections(self._paths, names)
        plain_forms = set()
        for at, record in enumerate(reading.records):
            changes: dict[str, Any] = {}
            if (name := names[self._paths[at]]) != record.category:
                changes["category"] = name
            if at in sections and reading.for_quiz:
                changes["section"] = sections[at]
            if (mark := self._marks[at]) is not None and values:
                changes |= {"value": values[mark], "has_value": True}
            # If two differ only in formatting, release 0.1.0 stored the first, so only it matches.
            if old := record.as_written:
                form = (name, old.text, frozenset((old.correct, *old.wrong)))
                changes |= {"as_written": None} if form in plain_forms else {}
                plain_forms.add(form)
            reading.records[at] = replace(record, **changes) if changes else record
        reading.cautions += messages.first_few(self._cautions, _MORE_CAUTIONS)
        reading.warnings += messages.first_few(self._warnings, _MORE_WARNINGS)
        return reading


def _distinct_names(paths: Iterable[Path]) -> dict[Path, str]:
    """Name each category by as little of the end of its path as tells it from the others."""
    keys = {path: tuple(map(name_key, path)) for path in set(paths)}
    endings = Counter(key[at:] for key in set(keys.values()) for at in range(len(key)))
    names = {}
    for path, key in keys.items():
        start = next((at for at in reversed(range(len(key))) if endings[key[at:]] == 1), 0)
        parts = path[start:]
        if len("/".join(parts)) > MAX_CATEGORY:
            parts = tuple(part[: MAX_CATEGORY // len(parts) - 1] for part in parts)
        names[path] = "/".join(parts)
    return names


def _sections(paths: Sequence[Path], names: dict[Path, str]) -> dict[int, str]:
    """Return the heading for each record at which the category changes.

    A first category that holds all the others is the quiz itself, and gets no heading.
    """
    starts = {at: names[path] for at, path in enumerate(paths) if not at or path != paths[at - 1]}
    if paths and all(path[: len(paths[0])] == paths[0] for path in names):
        del starts[0]
    return starts


def _values(marks: Sequence[float], for_quiz: bool) -> dict[float, int]:
    """Map each of the file's marks to a question's value here.

    One mark is the usual value, or a multiple of it if that keeps half marks in proportion.
    """
    given = [mark for mark in marks if mark > 0]
    if not given or set(marks) == {1}:
        return {}
    # Everyone plays the bank, so there a file's middle question is worth the same as any other.
    unit = 1 if for_quiz else median_low(given)
    sizes = {mark: max(mark, 0) / unit for mark in marks}
    largest = max(sizes.values())
    scales = (
        scale
        for scale in (DEFAULT_VALUE, 2 * DEFAULT_VALUE, 4 * DEFAULT_VALUE)
        if for_quiz
        and all(abs(size * scale - round(size * scale)) < 0.01 for size in sizes.values())
    )
    scale = min(next(scales, DEFAULT_VALUE), MAX_VALUE / largest)
    return {mark: max(1, round(size * scale)) for mark, size in sizes.items()}


def mark(text: str) -> float | None:
    """Read a question's marks, or return None if the text is no number of a sensible size."""
    try:
        number = round(float(text.replace(",", ".")), 7)
    except ValueError:
        return None
    return number if 0 <= number < 1e9 else None
