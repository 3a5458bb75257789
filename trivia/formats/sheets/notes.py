"""The notes that tell the user how a sheet was read."""

from trivia.formats import messages
from trivia.formats.messages import Message, Place
from trivia.formats.sheets.answers.answer_column import FURTHER, Alternative
from trivia.formats.sheets.answers.matching import Item
from trivia.formats.sheets.layout.columns import Layout
from trivia.rules.errors import gettext_noop
from trivia.rules.text import squeeze

HIDDEN = gettext_noop("The worksheet “%(worksheet)s” is hidden, and left out.")
NO_QUESTIONS = gettext_noop("No questions were found in the worksheet “%(worksheet)s”.")
MARKED_BESIDE = gettext_noop("The right answer is marked beside its choice.")
PAIRS = gettext_noop(
    "It is a list of pairs, so the answers are typed. To ask the other side, say --ask %(side)s."
)

_SEPARATORS = {
    ",": gettext_noop("Cells are separated by commas."),
    ";": gettext_noop("Cells are separated by semicolons."),
    "\t": gettext_noop("Cells are separated by tabs."),
    "|": gettext_noop("Cells are separated by bars."),
}
# This needs an entry for every role in `columns.ROLES`.
_COLUMNS = {
    "question": gettext_noop("question: %(columns)s"),
    "answer": gettext_noop("answer: %(columns)s"),
    "choice": gettext_noop("choice: %(columns)s"),
    "wrong": gettext_noop("wrong: %(columns)s"),
    "choice_list": gettext_noop("choice list: %(columns)s"),
    "wrong_list": gettext_noop("wrong list: %(columns)s"),
    "clue1": gettext_noop("clue1: %(columns)s"),
    "clue2": gettext_noop("clue2: %(columns)s"),
    "category": gettext_noop("category: %(columns)s"),
    "difficulty": gettext_noop("difficulty: %(columns)s"),
    "value": gettext_noop("value: %(columns)s"),
    "explanation": gettext_noop("explanation: %(columns)s"),
    "source": gettext_noop("source: %(columns)s"),
    "seconds": gettext_noop("seconds: %(columns)s"),
    "section": gettext_noop("section: %(columns)s"),
    "type": gettext_noop("type: %(columns)s"),
    "unit": gettext_noop("unit: %(columns)s"),
    "options": gettext_noop("options: %(columns)s"),
    "formatted": gettext_noop("formatted: %(columns)s"),
}
_IGNORED = gettext_noop("%(note)s Ignored: %(columns)s.")
_MARKINGS = {
    "text": gettext_noop("The right answer is given by its text."),
    "letter": gettext_noop("The right answer is given by its letter."),
    "number": gettext_noop("The right answer is given by its number, counting from 1."),
    "index": gettext_noop("The right answer is given by its index, counting from 0."),
    FURTHER: gettext_noop("The right answer is a further choice, in a column of its own."),
}
_MAY_BE_INDEX = gettext_noop("%(note)s If it counts from 0, say so with --answer-is index.")
_MAY_BE_TEXT = gettext_noop(
    "%(note)s The choices are numbers too, so check the answers: if the column holds the "
    "answer itself, say so with --answer-is text."
)


def separator(delimiter: str) -> Message:
    other = gettext_noop("Cells are separated by “%(sign)s”.")
    return Message(_SEPARATORS.get(delimiter, other), sign=delimiter.strip())


def layout(found: Layout, worksheet: str) -> Message:
    named: dict[str, list[str]] = {}
    for column in found.columns():
        named.setdefault(column.role, []).append(found.name(column.position))
    ignored = named.pop("", [])
    columns = [Message(_COLUMNS[role], columns=", ".join(names)) for role, names in named.items()]
    tool = found.template()
    if found.is_from_keys:
        template = gettext_noop("The keys are read as columns. The columns are %(columns)s.")
    elif tool:
        template = gettext_noop(
            "The header is row %(row)d of %(tool)s’s template. The columns are %(columns)s."
        )
    elif found.header:
        template = gettext_noop("The header is row %(row)d. The columns are %(columns)s.")
    else:
        template = gettext_noop("There is no header. The columns are %(columns)s.")
    row = found.header and found.header.number
    note = Message(template, row=row, tool=tool, columns=messages.listed(columns))
    if ignored:
        note = Message(_IGNORED, note=note, columns=", ".join(ignored))
    if worksheet:
        return Message(gettext_noop("%(worksheet)s: %(note)s"), worksheet=worksheet, note=note)
    return note


def marking(way: str, *, may_be_index: bool = False, may_be_text: bool = False) -> Message:
    note = Message(_MARKINGS[way])
    if may_be_index:
        note = Message(_MAY_BE_INDEX, note=note)
    return Message(_MAY_BE_TEXT, note=note) if may_be_text else note


def ambiguity_warning(alternative: Alternative, items: list[Item], places: list[Place]) -> Message:
    """Warn of a second plausible reading, with an example row that the author can judge."""
    choices, answer = items[alternative.disputed]
    return Message(
        gettext_noop(
            "The wrong answers may be marked as right. In %(where)s, “%(answer)s” is taken to mean "
            "the choice “%(taken)s”, but it may mean “%(other)s”. That other reading fits "
            "%(fits)d of %(rows)d rows, though not %(misfit)s, which may have a typo. "
            "If it is the true one, say so with --answer-is %(way)s."
        ),
        where=places[alternative.disputed],
        answer=squeeze(answer[:80]),
        taken=squeeze(choices[alternative.taken][:80]),
        other=squeeze(choices[alternative.other][:80]),
        fits=alternative.fits,
        rows=len(items),
        misfit=places[alternative.misfit],
        way=alternative.way,
    )
