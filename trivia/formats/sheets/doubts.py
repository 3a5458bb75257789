"""Checks how a sheet was read, as a person would, and names what is doubtful."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from trivia.formats import messages
from trivia.formats.checks import fit, skipping
from trivia.formats.checks.truth_words import parse_truth
from trivia.formats.messages import Message, Place
from trivia.formats.records import QuestionRecord, Skipped, excerpt
from trivia.formats.sheets import details
from trivia.formats.sheets.answers import matching
from trivia.formats.sheets.answers.matching import Item
from trivia.formats.sheets.layout import pairs
from trivia.formats.sheets.layout.columns import Layout
from trivia.rules.errors import gettext_noop
from trivia.rules.text import fold

MORE = gettext_noop("Further answers to check: %(count)d.")

_MARKS = gettext_noop(
    "Right answers such as “%(answer)s” in %(where)s look like marks, and not like choices. "
    "Give the sheet a header such as “question, A, B, C, correct”."
)
_SAME_KEY = gettext_noop(
    "The right answer is “%(answer)s” in %(count)d of %(rows)d questions, so its column may hold "
    "something else. Give the sheet a header that says which column is “correct”."
)
_SAME_ENDING = gettext_noop(
    "The right answer ends in “%(answer)s” in %(count)d of %(rows)d questions, so those words may "
    "be no part of it. If so, remove them from the file."
)
_OWN_KEY = gettext_noop(
    "Right answers such as “%(answer)s” in %(where)s only repeat their questions. Give the sheet "
    "a header that says which column is “correct”."
)
_NO_CHOICE = gettext_noop(
    "Column %(column)s is taken for the first choice, but repeats “%(cell)s” as a category would. "
    "If it is no choice, every answer is one out. Give the sheet a header."
)
_FIRST_ROW = gettext_noop(
    "In %(where)s, “%(cell)s” is taken for a heading. If that row is a question, put a header "
    "above it."
)
_PICTURES = gettext_noop(
    "Column %(column)s gives the address of a picture or a clip, which is not imported. "
    "Questions with one: %(count)d, first in %(where)s. Check that they make sense without it."
)
_QUESTIONS = gettext_noop(
    "Column %(column)s is ignored, but seems to hold further questions, such as “%(cell)s”. "
    "Move them to a worksheet of their own."
)
_PART_OF_QUESTION = gettext_noop(
    "Column %(column)s is ignored, but its questions may need it, as with “%(cell)s”. "
    "Move it into the question."
)
_OTHER_SIDE = gettext_noop(
    "Column %(column)s is ignored, but may hold the answers, such as “%(cell)s”. "
    "If it does, give the columns the headings “Front” and “Back”."
)
_LABEL_OR_TEXT = gettext_noop(
    "In %(where)s, “%(answer)s” is taken to mean the choice “%(taken)s”, but it may mean "
    "“%(other)s”. To confirm it, say --answer-is %(way)s."
)
_NEAR_MATCH = gettext_noop(
    "In %(where)s, the answer “%(answer)s” is taken to mean the choice “%(taken)s”, which is "
    "spelled differently."
)
_NEEDED = re.compile(r"code(?:.?snippet)?|snippet|passage|context|scenario")


def about_keys(records: Sequence[QuestionRecord]) -> Iterator[Message]:
    """Warn if the answers from guessed columns look like marks, questions or a constant."""
    records = [record for record in records[:: len(records) // 500 + 1] if record.correct]
    marked = [
        record
        for record in records
        if details.is_verdict(record.correct)
        and sum(not details.is_verdict(choice) for choice in record.wrong) > 1
    ]
    echoes = [record for record in records if record.correct == record.text]
    if 2 * len(marked) > len(records):
        yield Message(_MARKS, answer=marked[0].correct, where=marked[0].where)
    elif 2 * len(echoes) > len(records):
        yield Message(_OWN_KEY, answer=excerpt(echoes[0].correct), where=echoes[0].where)
    elif records:
        endings = (" ".join(record.correct.split()[-3:]) for record in records)
        [(key, count)] = Counter(endings).most_common(1)
        if count >= max(10 if parse_truth(key) else 3, 0.9 * len(records)):
            template = _SAME_KEY if any(each.correct == key for each in records) else _SAME_ENDING
            yield Message(template, answer=excerpt(key), count=count, rows=len(records))


def about_fit(count: int, skipped: list[Skipped]) -> Iterator[Message]:
    misfits = sum(each.reason.template != skipping.ONLY_IN_A_QUIZ for each in skipped)
    return fit.doubts(count, count + misfits)


def about_positions(layout: Layout, way: str) -> Iterator[Message]:
    """Warn if the first guessed choice may be a category, which would shift every answer."""
    columns = layout.having("choice")
    if way in {"letter", "number", "index"} and len(columns) > 2:
        first, second = (Counter(layout.values(at)) for at in columns[:2])
        if 0 < 2 * len(first) <= first.total() and fit.is_usual(len(second), first.total()):
            cell = excerpt(first.most_common(1)[0][0])
            yield Message(_NO_CHOICE, column=layout.name(columns[0]), cell=cell)


def about_columns(layout: Layout, place: Callable[[int], Place]) -> Iterator[Message]:
    if layout.is_header_doubtful and layout.header:
        cell = excerpt(layout.header.cell(layout.having("question")[0]))
        yield Message(_FIRST_ROW, where=place(layout.header.number), cell=cell)
    other_side = pairs.other_side(layout)
    for at in range(layout.width):
        if at in layout.roles:
            continue
        column, values = layout.name(at), layout.values(at)
        if rows := [row.number for row in layout.body if details.is_address(row.cell(at))]:
            yield Message(_PICTURES, column=column, count=len(rows), where=place(rows[0]))
        elif _holds_questions(layout, at):
            yield Message(_QUESTIONS, column=column, cell=excerpt(values[0]))
        elif _NEEDED.fullmatch(fold(layout.heading(at))) and any(" " in cell for cell in values):
            yield Message(_PART_OF_QUESTION, column=column, cell=excerpt(values[0]))
        elif at == other_side:
            yield Message(_OTHER_SIDE, column=column, cell=excerpt(values[0]))


def _holds_questions(layout: Layout, at: int) -> bool:
    """Whether the column has questions, or statements with their answers in the next column."""
    values = layout.values(at)
    if not values or layout.template():
        return False
    if 2 * sum(cell.endswith("?") and " " in cell for cell in set(values)) > len(values):
        return True
    beside = [] if at + 1 in layout.roles else layout.values(at + 1)
    are_sentences = 2 * sum(cell.count(" ") > 1 for cell in set(values)) > len(values)
    are_keys = 2 * sum(bool(parse_truth(cell)) for cell in beside) > len(values)
    return are_sentences and are_keys and len(set(beside)) > 1


def about_answers(items: list[Item], way: str, *, is_given: bool) -> Iterator[tuple[int, Message]]:
    """Yield the index of each item whose answer may mean another choice, and the doubt."""
    if way == "text":
        for at, item in enumerate(items):
            if found := matching.near_match(item):
                meant = excerpt(item.choices[found[0]])
                yield at, Message(_NEAR_MATCH, answer=excerpt(item.answer), taken=meant)
    if is_given or way not in matching.READERS:
        return
    read, read_other = (matching.READERS[each] for each in (way, _other_way(way)))
    both = [
        (at, taken[0], other[0])
        for at, item in enumerate(items)
        if len(item.answer) < 3 and (item.answer in item.choices or way == "text")
        if (taken := read(item)) and (other := read_other(item)) and taken != other
    ]
    # A 2 among numbers or a C among texts is common, and doubtful only if the rows mix both ways.
    if both and (way == "letter" or any(read_other(item) and not read(item) for item in items)):
        for at, *positions in both:
            choices, answer = items[at]
            meant, rival = (excerpt(choices[each]) for each in positions)
            yield at, Message(_LABEL_OR_TEXT, answer=answer, taken=meant, other=rival, way=way)


def _other_way(way: str) -> str:
    return "letter" if way == "text" else "text"


def with_places(doubts: list[tuple[int, Message]], places: list[Place]) -> list[Message]:
    """Fill in each doubt's place in the file, and keep the first few."""
    named = [Message(each.template, where=places[at], **each.params) for at, each in doubts]
    return messages.first_few(named, MORE)
