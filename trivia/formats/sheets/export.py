"""Writes questions as a sheet that can be imported again unchanged."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from trivia.formats.records import QuestionRecord
from trivia.formats.sheets import conversions
from trivia.formats.tables import csv_writer, xlsx_writer
from trivia.rules.questions import MAX_WRONG

COLUMNS = (
    "question",
    "correct",
    *(f"wrong{number}" for number in range(1, MAX_WRONG + 1)),
    "clue1",
    "clue2",
    "category",
    "difficulty",
    "value",
    "explanation",
    "source",
)
QUIZ_COLUMNS = (*COLUMNS, "seconds", "section", "kind", "unit", "options", "formatted")

_QUESTION_AND_ANSWERS = range(COLUMNS.index("clue1"))


def rows(
    records: Iterable[QuestionRecord], *, with_formatted: bool = False
) -> Iterator[Sequence[csv_writer.Cell]]:
    yield (*COLUMNS, "formatted") if with_formatted else COLUMNS
    for record in records:
        yield (*_row(record), _formatted(record)) if with_formatted else _row(record)


def quiz_rows(records: Iterable[QuestionRecord]) -> Iterator[Sequence[csv_writer.Cell]]:
    yield QUIZ_COLUMNS
    for record in records:
        kind = (record.kind_name, record.unit, ", ".join(record.switches))
        yield (*_row(record), record.seconds, record.section, *kind, _formatted(record))


def _formatted(record: QuestionRecord) -> str:
    return "yes" if record.is_formatted else ""


def _row(record: QuestionRecord) -> Sequence[csv_writer.Cell]:
    return (
        record.text,
        record.correct,
        *record.wrong,
        *[""] * (MAX_WRONG - len(record.wrong)),
        record.clue1,
        record.clue2,
        record.category,
        record.difficulty,
        record.value,
        record.explanation,
        record.source,
    )


def write_csv(
    records: Iterable[QuestionRecord], *, with_formatted: bool = False
) -> Iterator[bytes]:
    return csv_writer.write(rows(records, with_formatted=with_formatted))


def write_xlsx(
    records: Iterable[QuestionRecord], *, with_formatted: bool = False
) -> Iterator[bytes]:
    return xlsx_writer.write(rows(records, with_formatted=with_formatted))


def write_quiz_csv(records: Iterable[QuestionRecord]) -> Iterator[bytes]:
    return csv_writer.write(
        quiz_rows(_with_answers_protected(each, conversions.kept_as_text) for each in records)
    )


def write_quiz_xlsx(records: Iterable[QuestionRecord]) -> Iterator[bytes]:
    protected = (_with_answers_protected(each, _keeping_apostrophe) for each in records)
    return xlsx_writer.write(quiz_rows(protected), text_columns=_QUESTION_AND_ANSWERS)


def _with_answers_protected(
    record: QuestionRecord, protect: Callable[[str], str]
) -> QuestionRecord:
    # Programs rely on a single choice's cells, so those are written exactly.
    if record.is_choice:
        return record
    correct, *wrong = map(protect, (record.correct, *record.wrong))
    return replace(record, correct=correct, wrong=tuple(wrong))


def _keeping_apostrophe(cell: str) -> str:
    """Double an author's own apostrophe before a formula, because an import drops one."""
    return csv_writer.escape(cell) if cell.startswith("'") else cell
