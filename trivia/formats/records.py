"""What the readers return: each question as a record, and a whole file as a `Reading`."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, Self

from trivia.formats import budget
from trivia.formats.checks import skipping
from trivia.formats.clips.reading import ClipFile
from trivia.formats.messages import NOWHERE, Message, Place
from trivia.rules import questions as rules
from trivia.rules.errors import BadInput, Refusal, gettext_noop
from trivia.rules.kinds import KINDS
from trivia.rules.kinds.base import Kind, Written
from trivia.rules.kinds.choice import Choice
from trivia.rules.kinds.several import Several
from trivia.rules.questions import MAX_CATEGORY
from trivia.rules.text import can_be_stored, squeeze

MAX_EXPLANATION = 2 * rules.MAX_TEXT
MAX_CREDIT = 300
# Skips are limited, because three bytes of a file can cause one and each takes far more memory.
MAX_SKIPPED = 100_000
SIDES = ("first", "second")


@dataclass(frozen=True, slots=True)
class ClipRecord:
    file: ClipFile
    description: str
    start: float
    end: float | None


@dataclass(frozen=True, slots=True)
class QuestionRecord:
    """One question of a file. For any kind but a single choice, `correct` has one entry a line."""

    text: str
    correct: str
    wrong: tuple[str, ...]
    clue1: str = ""
    clue2: str = ""
    category: str = ""
    difficulty: str = "normal"
    value: int = rules.DEFAULT_VALUE
    explanation: str = ""
    source: str = ""
    picture: bytes = b""
    picture_alt: str = ""
    # The file's time limit, and the heading of a section that starts here. Only a quiz uses them.
    seconds: int | None = None
    section: str = ""
    where: Place = field(default=NOWHERE, compare=False)
    # Whether the file gives `value`. If it does not, a value that is already stored is kept.
    has_value: bool = field(default=False, compare=False)
    # All the choices in the order by which they are lettered, if the file shows it.
    listed: tuple[str, ...] = field(default=(), compare=False)
    # The record before it was reworded. A question stored in that wording is a duplicate too.
    as_written: "QuestionRecord | None" = field(default=None, compare=False)
    kind_name: str = Choice.name
    unit: str = ""
    switches: tuple[str, ...] = ()
    is_formatted: bool = False
    # Which of the three fields above the file can express. An update leaves the others alone.
    stated: frozenset[str] = field(default=frozenset(), compare=False)
    clip: ClipRecord | None = None
    # It is a copy of a quiz's question, so it is never reworded or dropped as a repeat.
    is_exact: bool = field(default=False, compare=False)

    @classmethod
    def of(cls, text: str, kind: Kind, **fields: Any) -> Self:
        correct, wrong, unit, switches = kind.written()
        fields |= {"kind_name": kind.name, "unit": unit, "switches": switches}
        return cls(text, "\n".join(correct), wrong, **fields)

    @property
    def is_choice(self) -> bool:
        return self.kind_name == Choice.name

    @property
    def written(self) -> Written:
        correct = (self.correct,) if self.is_choice else lines_of(self.correct)
        return Written(correct, self.wrong, self.unit, self.switches)

    @property
    def kind(self) -> Kind:
        return (
            self.as_choice() if self.is_choice else KINDS[self.kind_name].from_written(self.written)
        )

    @property
    def kind_as_listed(self) -> Kind:
        """The kind, with its choices in the file's order if that is known."""
        kind, listed = self.kind, tuple(filter(None, map(str.strip, self.listed)))
        if not isinstance(kind, Choice | Several) or sorted(listed) != sorted(kind.choices):
            return kind
        right = sorted(map(listed.index, kind.solution_lines()))
        return Choice(listed, right[0]) if self.is_choice else Several(listed, tuple(right))

    @property
    def site_words(self) -> tuple[str, ...]:
        return self.as_choice().site_words if self.is_choice else ()

    def as_choice(self) -> Choice:
        return Choice.of(self.correct, self.wrong)


@dataclass(frozen=True, slots=True)
class Skipped:
    """A question that cannot be imported, and why."""

    where: Place
    # The start of its text, if it has any.
    question: str
    reason: Refusal

    @classmethod
    def of(cls, where: Place, question: str, reason: Refusal) -> Self:
        # The traceback is dropped, because it would keep the whole file in memory.
        reason.__context__ = reason.__cause__ = None
        return cls(where, excerpt(question), reason.with_traceback(None))


@dataclass(frozen=True)
class Options:
    """What the user has said about a file. Whatever is empty is worked out from its content."""

    format: str = ""
    encoding: str = ""
    answer_is: str = ""
    # For a sheet: the role of each column by its position from 0, in place of the header's.
    roles: Mapping[int, str] = field(default_factory=dict)
    # A quiz, unlike the bank, has sections, time limits and every kind of question.
    for_quiz: bool = False
    # For a list of pairs: which of `SIDES` is the question.
    ask: str = ""


@dataclass(frozen=True)
class Column:
    """A sheet's column, as the preview shows it."""

    position: int
    heading: str
    example: str
    # One of `columns.ROLES`, or "" for a column that is ignored.
    role: str


@dataclass
class Reading:
    """All that was read from a file: its questions, those skipped, and messages for the user."""

    format: str
    encoding: str = ""
    # How the file was understood, one sentence each: its columns, how the answer is marked.
    notes: list[Message] = field(default_factory=list)
    # Texts that were reworded or shortened, or may need to be.
    cautions: list[Message] = field(default_factory=list)
    # Doubts about a right answer, or about a guess at the file's layout. `--strict` refuses them.
    warnings: list[Message] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)
    records: list[QuestionRecord] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    for_quiz: bool = False
    # Whether `Options.ask` applies to the file.
    has_pairs: bool = False
    # The title of the quiz that the file was exported from.
    title: str = ""

    def add(self, record: QuestionRecord) -> None:
        """Keep the question if the bank or the quiz can hold it, and otherwise say why not."""
        try:
            if not (record.is_choice or self.for_quiz):
                raise BadInput(skipping.ONLY_IN_A_QUIZ, kind=record.kind_name)
            self.records.append(checked(record))
        except BadInput as reason:
            self.skip(record.where, record.text, reason)
        budget.check(budget.QUESTIONS, len(self.records))

    def skip(self, where: Place, question: str, reason: Refusal) -> None:
        if isinstance(reason, budget.TooBig):
            raise reason
        self.skipped.append(Skipped.of(where, question, reason))
        if len(self.skipped) > MAX_SKIPPED:
            first = self.skipped[0]
            raise BadInput(
                gettext_noop("Over %(limit)d questions are unusable. First, %(where)s: %(reason)s"),
                limit=MAX_SKIPPED,
                where=first.where,
                reason=first.reason,
            )

    @contextmanager
    def skipping_if_refused(self, where: Place, question: str) -> Iterator[None]:
        """Turn a refusal of one question into a skip, so that the rest is still read."""
        try:
            yield
        except BadInput as reason:
            self.skip(where, question, reason)


class Undecided(BadInput):
    """A sheet that cannot be read until the user says more, with the columns found so far."""

    columns: tuple[Column, ...] = ()


def excerpt(question: str) -> str:
    """The start of a question, enough to recognise it in a report."""
    return squeeze(question[:200])[:80]


def lines_of(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.splitlines())))


def checked(record: QuestionRecord) -> QuestionRecord:
    """The record with its texts trimmed. Raises `BadInput` if it is not a playable question."""
    record = replace(
        record,
        text=record.text.strip(),
        correct=record.correct.strip(),
        wrong=tuple(filter(None, map(str.strip, record.wrong))),
        clue1=record.clue1.strip(),
        clue2=record.clue2.strip(),
        category=squeeze(record.category),
        explanation=record.explanation.strip(),
        source=record.source.strip(),
        picture_alt=squeeze(record.picture_alt),
    )
    kind = record.kind
    if not record.text:
        raise BadInput(skipping.NO_TEXT)
    kind.check()
    if not 1 <= record.value <= rules.MAX_VALUE:
        raise BadInput(gettext_noop("Its value must be from 1 to %(most)d."), most=rules.MAX_VALUE)
    if record.is_choice:
        _check_texts(record, (record.correct, *record.wrong))
        return record
    _check_texts(record, ())
    _check_switches(record, kind)
    # The kind's own spelling is kept, so that the preview shows how a number was read.
    correct, wrong, unit, switches = kind.written()
    return replace(record, correct="\n".join(correct), wrong=wrong, unit=unit, switches=switches)


def _check_switches(record: QuestionRecord, kind: Kind) -> None:
    for switch in record.switches:
        if switch not in kind.switches:
            raise BadInput(
                gettext_noop("“%(option)s” is no option of its kind, which has: %(options)s.")
                if kind.switches
                else gettext_noop("It has the option “%(option)s”, but its kind has none."),
                option=switch[:40],
                options=", ".join(kind.switches),
            )


def _check_texts(record: QuestionRecord, choices: tuple[str, ...]) -> None:
    for texts, limit, too_long in (
        (
            (record.text,),
            rules.MAX_TEXT,
            gettext_noop("The question is over %(limit)d characters."),
        ),
        (choices, rules.MAX_CHOICE, gettext_noop("A choice is over %(limit)d characters.")),
        (
            (record.clue1, record.clue2),
            rules.MAX_TEXT,
            gettext_noop("A clue is over %(limit)d characters."),
        ),
        (
            (record.category,),
            MAX_CATEGORY,
            gettext_noop("The category is over %(limit)d characters."),
        ),
        (
            (record.explanation,),
            MAX_EXPLANATION,
            gettext_noop("The explanation is over %(limit)d characters."),
        ),
        ((record.source,), MAX_CREDIT, gettext_noop("The source is over %(limit)d characters.")),
    ):
        for text in texts:
            if len(text) > limit:
                raise BadInput(too_long, limit=limit)
            if not can_be_stored(text):
                raise BadInput(skipping.BROKEN_CHARACTER)
