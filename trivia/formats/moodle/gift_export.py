"""Writes Moodle's GIFT format."""

from collections.abc import Iterable, Iterator

from trivia.formats.moodle import common
from trivia.formats.moodle import losses as moodle_losses
from trivia.formats.moodle.gift import NAME
from trivia.formats.moodle.gift_syntax import escape
from trivia.formats.records import QuestionRecord
from trivia.rules.kinds import Choice, Match, Number, Several, Slide, Typed
from trivia.rules.kinds.base import Kind

_BARE = QuestionRecord("", "", ())
# Moodle takes a question for a matching one as soon as an answer holds this.
_ARROW = "->"


def write(records: Iterable[QuestionRecord]) -> Iterator[bytes]:
    """Yield the file in UTF-8 chunks. Pictures are left out, and every line end becomes `\\n`."""
    category = ""
    for number, record in enumerate(records, start=1):
        if record.category != category:
            category = record.category
            yield f"$CATEGORY: {category.replace('/', '//')}\n\n".encode()
        if (answers := _answers(record.kind)) is None:
            yield f"// {moodle_losses.left_out(number, record, NAME)}\n\n".encode()
        else:
            yield "".join(f"{line}\n" for line in _question_lines(record, answers)).encode()


def losses(records: Iterable[QuestionRecord]) -> moodle_losses.Losses:
    return moodle_losses.find(records, NAME, lambda kind: _answers(kind) is not None)


def _question_lines(record: QuestionRecord, answers: list[str]) -> Iterator[str]:
    for name in ("clue1", "clue2", "difficulty", "value", "source"):
        if (value := getattr(record, name)) != getattr(_BARE, name):
            yield f"// @{name} {escape(str(value))}"
    if record.is_formatted:
        yield "// @formatted yes"
    if not record.is_choice:
        yield f"// @kind {record.kind_name}"
    # GIFT has no units, so the question says which one is meant.
    text = escape(f"{record.text} ({record.unit})" if record.unit else record.text)
    if record.kind_name == Slide.name:
        yield f"[plain]{text}\n"
        return
    yield f"[plain]{text} {{"
    yield from (f"\t{answer}" for answer in answers)
    if record.explanation:
        yield f"\t####{_plain(record.explanation)}"
    yield "}\n"


def _answers(kind: Kind) -> list[str] | None:
    """The lines between the question's braces, or None if GIFT cannot hold it."""
    right, wrong, *_ = kind.written()
    lines = None
    match kind:
        case Choice() if sorted(kind.choices) == ["False", "True"]:
            lines = [right[0].upper()]
        case Choice():
            lines = [f"={_plain(right[0])}", *(f"~{_plain(choice)}" for choice in wrong)]
        case Several():
            lines = [*_weighted(right, 1), *_weighted(wrong, -1)]
        case Typed() if not any(_ARROW in answer for answer in right):
            # With no answers at all, this is an essay.
            lines = ["=" + _plain(common.escape_wildcards(answer)) for answer in right]
        case Number():
            lines = [f"#{common.decimal(kind.target)}:{common.decimal(kind.tolerance)}"]
        case Match() if not any(_ARROW in item for item in kind.items):
            pairs = zip(kind.items, kind.answers, strict=True)
            lines = [f"={_plain(item)} -> {escape(kind.matches[at])}" for item, at in pairs]
            lines += [f"= -> {escape(spare)}" for spare in wrong]
        case Slide():
            lines = []
    return lines


def _weighted(choices: tuple[str, ...], sign: int) -> list[str]:
    return [f"~%{common.equal_share(sign * len(choices))}%{_plain(choice)}" for choice in choices]


def _plain(text: str) -> str:
    """Escape a text. A leading `[plain]` keeps `%50%` or `[html]` from being read as syntax."""
    return ("[plain]" if text.startswith(("%", "[")) else "") + escape(text)
