"""Guesses the roles of a sheet's columns from their content, when headings are missing."""

from trivia.formats.checks.truth_words import parse_truth
from trivia.formats.sheets import details
from trivia.formats.sheets.answers import matching
from trivia.formats.sheets.answers.choices import Choices, starred
from trivia.formats.sheets.answers.matching import Item
from trivia.formats.sheets.layout.columns import CHOICE_ROLES, Layout, is_filled, question_likeness
from trivia.formats.sheets.layout.headed import are_ticks
from trivia.formats.sheets.layout.headings import parse_heading
from trivia.formats.tables.table import Row
from trivia.rules.questions import MAX_WRONG

MAX_CHOICES = MAX_WRONG + 1
_TIME_LIMITS = {"5", "10", "15", "20", "25", "30", "45", "60", "90", "120", "240"}


def guess(rows: list[Row]) -> Layout:
    """Guess the layout. An answer column is chosen only if the content leaves no doubt."""
    top = Layout(None, rows).sample
    enough = min(3, max(map(_filled_cells, top), default=0))
    first = next(
        (at for at, row in enumerate(rows) if is_filled(row) and _filled_cells(row) >= enough),
        len(rows),
    )
    while first and parse_truth(rows[first - 1].cells[-1]) and is_filled(rows[first - 1]):
        first -= 1
    layout = Layout(None, rows[first:], above=rows[:first], is_guessed=True)
    if not layout.sample:
        return layout
    question = max(range(layout.width), key=lambda at: _rank_as_question(layout, at))
    if not _starts_with_label(layout, question):
        return _with_roles(layout, question)
    header, body = rows[first], rows[first + 1 :]
    headed = _with_roles(Layout(header, body, above=rows[:first], is_guessed=True), question)
    if _reads_like_the_rest(headed, header):
        return _with_roles(layout, question)
    # A question with a faulty answer has a mark such as "E" or nothing where a header has a word.
    answers = [header.cell(at) for at in headed.having("answer")]
    headed.is_header_doubtful = any(len(answer) < 2 for answer in answers)
    return headed


def under(header: Row, body: list[Row]) -> Layout:
    """Guess the layout under a row that is known to be a header."""
    layout = Layout(header, body, is_guessed=True)
    return _with_roles(
        layout, max(range(layout.width), key=lambda at: _rank_as_question(layout, at))
    )


def _reads_like_the_rest(layout: Layout, row: Row) -> bool:
    """Whether the row marks one of its choices, which a header does not."""
    item = Choices(Layout(None, [], layout.roles)).read(row.cells + [""] * (layout.width + 1))
    if not any(item.choices):
        return bool(parse_truth(item.answer))
    # In "Vraag, Optie, Optie, Optie", the last heading is the text of a choice.
    is_varied = len(set(item.choices)) > 1
    return is_varied and any(read(item) for read in matching.READERS.values())


def _with_roles(layout: Layout, question: int) -> Layout:
    layout.roles[question] = "question"
    for at in range(layout.width):
        values = layout.values(at)
        if values and at != question and all(map(details.difficulty_word, values)):
            layout.roles[at] = "difficulty"
            break
    _find_answer(layout, question)
    return layout


def find_missing(layout: Layout) -> None:
    """Find the choices or the answer under unknown headings, such as colours, by what they hold."""
    questions, answers = layout.having("question"), layout.having("answer")
    choices = layout.having("choice")
    free = [at for at in _unassigned_columns(layout) if questions and at > questions[0]]
    if answers and not layout.having(*CHOICE_ROLES):
        for found in (
            [at for at in free if at < answers[0]],
            [at for at in free if at > answers[0]],
        ):
            if 2 <= len(found) <= MAX_CHOICES and _right_choices(
                layout, answers[0], found, questions[0]
            ):
                layout.roles.update(dict.fromkeys(found, "choice"))
                return
    elif len(choices) > 1 and not answers:
        # Small numbers under an unknown heading may as well be levels or weeks.
        worded = (at for at in free if not all(map(str.isdecimal, layout.values(at))))
        unknown = [at for at in worded if not parse_heading(layout.heading(at)).role]
        fitting = [at for at in unknown if _right_choices(layout, at, choices, questions[0])]
        if len(fitting) == 1 and not is_starred(layout):
            layout.roles[fitting[0]] = "answer"
            layout.is_guessed = True


def is_starred(layout: Layout) -> bool:
    choices = layout.having("choice")
    rows = ([row.cell(at) for at in choices] for row in layout.sample)
    return sum(bool(starred(row).answer) for row in rows) > len(layout.sample) / 2


def _unassigned_columns(layout: Layout) -> list[int]:
    """Return the filled columns that have no role yet, without those of pictures."""
    columns = ((at, layout.values(at)) for at in range(layout.width) if at not in layout.roles)
    return [at for at, values in columns if values and not all(map(details.is_address, values))]


def _find_ticks(layout: Layout, after: list[int]) -> bool:
    """Find a column of marks for each choice: beside it, or all together after the choices."""
    marks = [at for at in after if _are_marks(layout.values(at))]
    choices = [at for at in after if marks and at not in marks and at <= marks[-1] + 1]
    if choices and choices[0] < marks[0]:
        choices = [at for at in choices if at < marks[-1]]
    if not (len(marks) == len(choices) > 1 and are_ticks(layout, marks)):
        return False
    layout.roles.update({**dict.fromkeys(choices, "choice"), **dict.fromkeys(marks, "answer")})
    return True


def _are_marks(values: list[str]) -> bool:
    return sum(details.flag(value) is not None for value in values) >= 0.9 * len(values)


def _filled_cells(row: Row) -> int:
    return sum(map(bool, row.cells))


def _rank_as_question(layout: Layout, at: int) -> tuple[int, bool, int]:
    """Rank a column as the question column, mainly by its question marks.

    Failing those, the first column of sentences wins, because the longest may hold explanations.
    """
    values = layout.values(at)
    asked, length = question_likeness(values)
    are_sentences = sum(value.count(" ") > 2 for value in set(values)) > len(layout.sample) / 2
    return asked, are_sentences, -at if are_sentences else length


def _starts_with_label(layout: Layout, question: int) -> bool:
    """Detect what may be a header: one or two words above a column of sentences."""
    first = layout.body[0].cell(question)
    below = layout.values(question)[1:]
    is_label = first.count(" ") < 2 and first.replace(" ", "").isalpha()
    return is_label and sum(" " in text or "?" in text for text in below) > len(below) / 2


def _find_answer(layout: Layout, question: int) -> None:
    """Find the answer column and its choices. If two readings disagree, assign no answer."""
    free = _unassigned_columns(layout)
    after = [at for at in free if at > question]
    if _find_ticks(layout, after):
        return
    # A number that is the same in every row, such as the points, cannot be the key.
    candidates = after[:1] + [at for at in after[1:] if not _is_one_number(layout.values(at))]
    if len(candidates) == 1 and all(map(parse_truth, layout.values(after[0]))):
        layout.roles[after[0]] = "answer"
        return
    found = []
    for answer in free:
        if answer < question and all(map(str.isdecimal, layout.values(answer))):
            continue
        choices = _choices_beside(layout, answer, after)
        if 2 <= len(choices) <= MAX_CHOICES and (
            fit := _right_choices(layout, answer, choices, question)
        ):
            found.append((fit, answer, choices))
    # A column of answer letters is never a choice, so numbers after it are points or levels.
    keys = {at for _, at, choices in found if _are_letters(layout, at, choices)}
    found = [each for each in found if keys.isdisjoint(each[2])]
    best = max((len(fit) for fit, _, _ in found), default=0)
    found = [each for each in found if len(each[0]) == best]
    if found and all(fit == found[0][0] for fit, _, _ in found):
        _, answer, choices = found[-1]
        layout.roles.update({**dict.fromkeys(choices, "choice"), answer: "answer"})
        if answer - 1 in after and answer - 1 not in choices:
            layout.roles[answer - 1] = "seconds"
    else:
        layout.roles.update(dict.fromkeys(after[:MAX_CHOICES], "choice"))


def _is_one_number(values: list[str]) -> bool:
    return len(values) > 2 and len(set(values)) == 1 and values[0].isdecimal()


def _are_letters(layout: Layout, answer: int, choices: list[int]) -> bool:
    """Whether the column has only single letters, unlike the choices."""
    lettered = [
        at
        for at in (answer, *choices)
        if all(len(value) == 1 and value.isalpha() for value in layout.values(at))
    ]
    return lettered == [answer] and len(layout.sample) > 2


def _choices_beside(layout: Layout, answer: int, after: list[int]) -> list[int]:
    """Return the columns that would be the choices if `answer` were the answer column."""
    if choices := [at for at in after if at < answer]:
        last = set(layout.values(choices[-1]))
        are_numbers = all(map(str.isdecimal, layout.values(choices[0])))
        is_time = last <= _TIME_LIMITS and (not are_numbers or len(last) == 1 < len(layout.sample))
        return choices[:-1] if is_time else choices
    choices = [at for at in after if at > answer]
    # A last column with many repeated values holds categories, not choices.
    while choices and 2 * len(set(values := layout.values(choices[-1]))) < len(values):
        choices.pop()
    return choices


def _right_choices(
    layout: Layout, answer: int, choices: list[int], question: int
) -> dict[int, str]:
    """Map each row to its right choice, or return {} if the column marks too few rows."""
    items = [Item([row.cell(at) for at in choices], row.cell(answer)) for row in layout.sample]
    items = [item for item in items if item.answer and any(item.choices)]
    ways = ["text", "letter"]
    marks = {item.answer for item in items}
    are_numbers = sum(item.choices[0].isdecimal() for item in items) > len(items) / 2
    # A column of numbers may hold row numbers, points or another choice, so it is read as positions
    # only if it comes late in the row and its values vary.
    if answer > (choices[-1] if are_numbers else question) and (len(marks) > 1 or len(items) < 3):
        ways += ["number", "index"]
    best: dict[int, str] = {}
    for way in ways:
        found = matching.marked(items, way)
        fit = {at: items[at].choices[each[0]] for at, each in enumerate(found) if each}
        # Small numbers fit many rows by chance.
        needed = 0.5 if way in {"text", "letter"} else 0.9 if are_numbers else 0.75
        if len(fit) > max(len(best), needed * len(items)):
            best = fit
    return best
