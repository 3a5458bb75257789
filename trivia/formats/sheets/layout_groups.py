"""Groups the layouts of a file, and reads the answers of each group in one way."""

from collections.abc import Iterable

from trivia.formats.messages import Message
from trivia.formats.records import SIDES, Options, QuestionRecord, Reading, Skipped, Undecided
from trivia.formats.sheets import doubts, notes
from trivia.formats.sheets.answers import answer_column
from trivia.formats.sheets.answers.answer_column import FURTHER
from trivia.formats.sheets.layout import layouts, pairs
from trivia.formats.sheets.layout.columns import Layout, is_filled
from trivia.formats.sheets.rows import Rows
from trivia.formats.tables.table import Table
from trivia.rules.errors import gettext_noop

_NOT_AMONG_OPTIONS = gettext_noop(
    "The right answers are not among the options, so each is added as a further choice. If the "
    "options are wrong ones, name their key “wrong”."
)
_COUNTS_EITHER_WAY = gettext_noop(
    "The answers may count from 0 or from 1. Say which: --answer-is index (from 0) or "
    "--answer-is number (from 1)."
)


def preview_priority(layout: Layout) -> tuple[bool, bool, bool, int]:
    """Rank a layout for the preview, which shows the one most clearly holding questions."""
    is_clear = bool(layout.sample) and not layouts.find_problem(layout)
    is_sure = is_clear and not _may_be_notes(layout)
    return is_sure, is_clear, bool(layout.header), 0 if is_clear else len(layout.body)


def _may_be_notes(layout: Layout) -> bool:
    """Whether this may be a worksheet of instructions or scores, and not a list of pairs."""
    return layout.is_guessed and pairs.holds_pairs(layout) and not _has_questions(layout)


def _has_questions(layout: Layout) -> bool:
    asked = sum(any(cell.endswith("?") for cell in row.cells) for row in layout.sample)
    return 2 * asked > len(layout.sample)


def headings(layout: Layout) -> tuple[str, ...]:
    return tuple(layout.heading(at).lower() for at in range(layout.width) if layout.heading(at))


def grouped(
    found: list[tuple[Table, Layout]], shown: Layout, reading: Reading, *, are_named: bool
) -> Iterable[list[Rows]]:
    """Group worksheets with the same layout, so that their answers are all read the same way."""
    groups: dict[object, list[Rows]] = {}
    has_others = not _may_be_notes(shown)
    for table, layout in found:
        problem, worksheet = layouts.find_problem(layout), table.name if are_named else ""
        asked = layout.having("question")
        if problem and asked and (_has_questions(layout) or not layout.is_guessed):
            for row in filter(is_filled, layout.body):
                reading.skip(table.where(row.number, worksheet), row.cell(asked[0]), problem)
        elif problem or (has_others and _may_be_notes(layout)):
            reading.notes.append(Message(notes.NO_QUESTIONS, worksheet=table.name))
        else:
            part = Rows(table, layout, worksheet)
            key = (layout.template(), headings(layout), *sorted(layout.roles.items()))
            groups.setdefault((*key, part.are_pairs), []).append(part)
            reading.notes += [notes.layout(layout, worksheet)] if reading.columns else []
    return groups.values()


def add(group: list[Rows], reading: Reading, options: Options) -> None:
    """Decide how the group marks its right answers, and add its questions to the reading."""
    choices, layout = group[0].choices, group[0].layout
    if choices.are_all_wrong:
        way, note = FURTHER, notes.marking(FURTHER)
    elif choices.gives_letters:
        way, note = "letter", Message(notes.MARKED_BESIDE)
    else:
        way, note = _decide(group, reading, options.answer_is)
    if group[0].are_pairs:
        reading.has_pairs = True
        is_first_asked = layout.having("question") < layout.having("answer")
        note = Message(notes.PAIRS, side=SIDES[is_first_asked])
    if str(note) not in map(str, reading.notes):
        reading.notes.append(note)
    start, skipped = len(reading.records), len(reading.skipped)
    for part in group:
        part.add_to(reading, way)
    # Columns that the user has chosen are no guess.
    if not options.roles:
        _add_warnings(group, way, reading, reading.records[start:], reading.skipped[skipped:])


def _add_warnings(
    group: list[Rows],
    way: str,
    reading: Reading,
    records: list[QuestionRecord],
    skipped: list[Skipped],
) -> None:
    choices, layout = group[0].choices, group[0].layout
    is_further = way == FURTHER and not choices.are_all_wrong
    if is_further and layout.is_from_keys:
        reading.warnings.append(Message(_NOT_AMONG_OPTIONS))
    if layout.is_guessed or is_further or group[0].are_pairs:
        reading.warnings += doubts.about_keys(records)
    if layout.is_guessed:
        reading.warnings += doubts.about_fit(len(records), skipped)
        reading.warnings += doubts.about_positions(layout, "" if choices.gives_letters else way)
    for part in group:
        reading.warnings += doubts.about_columns(part.layout, part.where)


def _decide(group: list[Rows], reading: Reading, answer_is: str) -> tuple[str, Message]:
    """Return how to read the answer column, and a note on it. Add a warning if it is ambiguous."""
    items = [item for part in group for item in part.items()]
    layout = group[0].layout
    says_0 = layout.says_from_0() and not answer_column.must_count_from_1(items)
    first = 1 if layout.template() else 0 if group[0].choices.counts_from_0 or says_0 else None
    way, alternative = answer_column.decide(items, answer_is, first)
    is_assumed = way in {"number", "index"} and first is None and not answer_is
    may_be_index = is_assumed and way == "number" and not answer_column.must_count_from_1(items)
    # People count from 1, but programs as often count from 0.
    if may_be_index and layout.is_from_keys:
        raise Undecided(_COUNTS_EITHER_WAY)
    is_given = bool(answer_is or alternative or layout.template())
    found = list(doubts.about_answers(items, way, is_given=is_given))
    if alternative or found:
        places = [place for part in group for place in part.places()]
        reading.warnings += doubts.with_places(found, places)
        if alternative:
            reading.warnings.append(notes.ambiguity_warning(alternative, items, places))
    may_be_text = is_assumed and answer_column.has_numeric_choices(items)
    return way, notes.marking(way, may_be_index=may_be_index, may_be_text=may_be_text)
