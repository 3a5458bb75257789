"""Decides what each labelled line is from its neighbours: a question, a choice or only text."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from trivia.formats.messages import NOWHERE
from trivia.formats.prose.lines import answer_lists, labels, marks, unlabelled_answers, vocabulary
from trivia.formats.prose.lines.labels import LISTS, Part, Role
from trivia.formats.prose.lines.paragraphs import Paragraph
from trivia.formats.text.styled import Styled

_ENDS = {Role.QUESTION, Role.HEADING, Role.ANSWER}
_CHOICES = {Role.LETTER, Role.BULLET, Role.TEXT}
_INITIALS = re.compile(r"[A-Z]\.\s?\w")
_CHOICES_HEADING = re.compile(rf"(?:{vocabulary.CHOICES})\s?:?", re.IGNORECASE)
_BARE_NUMBER = re.compile(r"\s*+(\d{1,3})\s++(?=[^\W\d]|[¿“\"])")
_TICK_BULLET = re.compile(r"[-*+•]?\s*+[✓✔✅☑]\ufe0f?")
# This stands in for the neighbour of the first or the last line.
_EDGE = Part(Role.HEADING, Paragraph(NOWHERE, Styled()))


def assign_roles(parts: list[Part]) -> list[Part]:
    """Correct the lines' roles. Any line that still has a letter, bullet or number is a choice."""
    parts = list(_without_second_labels(parts))
    parts = list(_with_answers_joined(parts))
    _find_repeated_letters(parts)
    _find_initials(parts)
    unlabelled_answers.find(parts)
    _find_short_answers(parts)
    _find_checklists(parts)
    _find_unlabelled_questions(parts)
    _find_numbered_questions(parts)
    for stretch in _by_question(parts):
        _keep_only_choices(stretch)
    _find_bare_questions(parts)
    return parts


def _with_answers_joined(parts: list[Part]) -> Iterator[Part]:
    """Join a bare "Answer:" to the lines below it, unless those are the choices."""
    is_answered, taken = False, 0
    for at, (part, after) in enumerate(pairwise([*parts, _EDGE])):
        if at < taken:
            continue
        if part.role is Role.SOLUTION:
            part.role = Role.EXPLANATION if is_answered else Role.ANSWER
        is_answered = part.role is Role.ANSWER and bool(part.text)
        if part.role is Role.TEXT and after.role in LISTS:
            if _CHOICES_HEADING.fullmatch(part.text):
                continue
        elif part.role is Role.ANSWER and not part.text:
            if after.role in {Role.ANSWER, Role.SOLUTION}:
                continue
            if after.role in _CHOICES:
                if lines := answer_lists.under_label(parts, at):
                    yield answer_lists.joined(lines)
                    is_answered, taken = True, at + 1 + len(lines)
                continue
        yield part


def _without_second_labels(parts: list[Part]) -> Iterator[Part]:
    """Drop the label of a "Question:" under "Question 3", which is the same question."""
    for before, part in pairwise([_EDGE, *parts]):
        if not (before.role is part.role is Role.QUESTION) or before.text or part.label:
            yield part
        elif part.text:
            yield Part(Role.TEXT, part.paragraph._replace(styled=part.body))


def _find_checklists(parts: list[Part]) -> None:
    """Treat lines that all start with a tick as text, unless a question awaits its choices."""
    is_asked = False
    for is_bulleted, group in groupby(parts, lambda part: part.role is Role.BULLET):
        lines = list(group)
        is_ticked = is_bulleted and all(_TICK_BULLET.fullmatch(part.signs) for part in lines)
        if is_ticked and lines[1:] and not is_asked:
            for part in lines:
                part.make_text()
        for part in lines:
            if part.asks or part.role in {Role.QUESTION, Role.NUMBER}:
                is_asked = True
            elif part.role is not Role.TEXT:
                is_asked = False


def _find_short_answers(parts: list[Part]) -> None:
    """Treat an "A:" with no B after it as an answer, and likewise "A." under "Q."."""
    lone: Part | None = None
    is_worded = is_in_run = False
    for part in [*parts, _EDGE]:
        is_a = part.role is Role.LETTER and part.label.startswith("a")
        is_end = part.role in _ENDS or part.role is Role.NUMBER
        if lone and part.role is Role.LETTER and (not is_a or part.label == "a2" != lone.label):
            lone, is_in_run = None, True
            continue
        if lone and (is_a or is_end):
            lone.role = Role.LETTER if part.role is Role.ANSWER else Role.ANSWER
            lone = None
        if is_a and (is_worded or part.punctuation == ":"):
            lone = None if is_in_run and not part.is_first_letter else part
        if is_end:
            is_worded, is_in_run = part.role is Role.QUESTION, False


def _find_repeated_letters(parts: list[Part]) -> None:
    """Drop false labels: in "- a: 1, b: 2" above "- a: 2, b: 1", the a is a variable."""
    for is_bulleted, group in groupby(
        parts, lambda part: part.role in _CHOICES and bool(part.signs)
    ):
        lines = list(group)
        letters = [part for part in lines if part.role is Role.LETTER]
        is_boxed = len(lines) > 1 and all(marks.is_box(part.signs) for part in lines)
        if is_bulleted and len({part.label for part in letters}) == 1 and (letters[1:] or is_boxed):
            for part in letters:
                part.drop_letter()


def _find_initials(parts: list[Part]) -> None:
    """Drop false labels: among unlettered choices, the E of "E. M. Forster" is an initial."""
    for is_listed, group in groupby(parts, lambda part: part.role in _CHOICES and not part.asks):
        lines = list(group)
        letters = [part for part in lines if part.role is Role.LETTER]
        others = sum(not part.paragraph.follows_blank for part in lines) - len(letters)
        is_run = any(a.is_first_letter and b.label == "b" for a, b in pairwise(letters))
        if not is_listed or is_run or others < 1 or len(lines) < 3:
            continue
        is_lone = len(letters) == 1 and bool(letters[0].signs)
        if all(
            part.punctuation == "." and (is_lone or _INITIALS.match(part.text)) for part in letters
        ):
            for part in letters:
                part.drop_letter()


def _find_unlabelled_questions(parts: list[Part]) -> None:
    """Find questions that are written as headings, as bullets or after bare numbers."""
    for part, after in pairwise(parts):
        if part.role is Role.HEADING and not labels.is_section(part.text):
            if part.asks or after.role in {Role.LETTER, Role.BULLET, Role.ANSWER}:
                part.role = Role.QUESTION
        elif part.role is Role.BULLET and not marks.is_box(part.signs):
            has_choices = after.role in LISTS and after.indent > part.indent + 1
            if has_choices or (part.asks and after.role is Role.ANSWER and after.indent):
                part.role = Role.QUESTION
    if not any(part.role in {Role.NUMBER, Role.QUESTION} for part in parts):
        found = [(part, _BARE_NUMBER.match(part.paragraph.styled.text)) for part in parts]
        numbered = [(part, match) for part, match in found if match and part.role is Role.TEXT]
        if len(numbered) > 2 and all(int(m[1]) == n for n, (_, m) in enumerate(numbered, 1)):
            for part, match in numbered:
                part.role, part.start, part.label = Role.NUMBER, match.end(), match[1]


def _find_numbered_questions(parts: list[Part]) -> None:
    """Tell the numbers of questions from those of a list within a question."""
    question: Part | None = None
    item: Part | None = None
    before = _EDGE
    is_open = False
    for at, part in enumerate(parts):
        ahead = parts[at + 1 : at + 12]
        if part.role is Role.NUMBER:
            if _is_numbered_heading(part, ahead):
                part.role, part.start = Role.HEADING, 0
            elif _is_item(part, question, item, ahead) or (
                is_open and part.number == 1 and _starts_list(part, question, before, ahead)
            ):
                item = part
            else:
                part.role = Role.QUESTION
                if part.number == 1 and question and _is_short_heading(before):
                    before.role = Role.HEADING
        if part.role is Role.QUESTION:
            question, item, is_open = part, None, True
        elif part.role in {Role.HEADING, Role.ANSWER, Role.LETTER}:
            item, is_open = None, False
            question = None if part.role is Role.HEADING else question
        elif part.role is Role.TEXT and (not question or question.number is None or part.asks):
            is_open = True
        before = part


def _is_numbered_heading(part: Part, ahead: list[Part]) -> bool:
    if not part.paragraph.is_heading or part.asks or not ahead:
        return False
    first = ahead[0]
    return first.role is Role.QUESTION or (first.role is Role.NUMBER and first.asks)


def _is_short_heading(part: Part) -> bool:
    text = part.text if part.role is Role.TEXT and part.paragraph.follows_blank else ""
    return 0 < len(text) <= labels.MAX_HEADING and not (part.asks or text.endswith("."))


def _is_item(part: Part, question: Part | None, item: Part | None, ahead: list[Part]) -> bool:
    """Whether a numbered line belongs to a list in the question, and is not the next question."""
    if part.paragraph.is_heading or not question:
        return bool(item and _continues(part, item, None, ahead))
    # Under "Question 3" or a heading, a plain number is not another question.
    has_other_form = question.paragraph.is_heading or not question.punctuation
    if question.number is not None and has_other_form and not part.asks:
        return part.number != question.number + 1 or bool(item)
    if part.indent > question.indent + 1 and part.number != (question.number or -1) + 1:
        return True
    return bool(item and _continues(part, item, question, ahead))


def _continues(part: Part, item: Part, question: Part | None, ahead: list[Part]) -> bool:
    """Whether a numbered line continues the list whose last item is `item`."""
    if part.number != (item.number or 0) + 1 or part.indent + 1 < item.indent:
        return False
    if not question or part.number != (question.number or -1) + 1:
        return True
    # The number fits both the list and the next question.
    if part.punctuation != item.punctuation or item.punctuation != question.punctuation:
        return part.punctuation == item.punctuation
    starts_list = bool(ahead) and ahead[0].number == 1
    is_apart = part.paragraph.follows_blank and not item.paragraph.follows_blank
    return part.indent > question.indent + 1 or not (part.asks or starts_list or is_apart)


def _starts_list(part: Part, question: Part | None, before: Part, ahead: list[Part]) -> bool:
    """Whether a line numbered 1 starts a list, whose line 2 comes before any choice or answer."""
    second = next((each for each in ahead if each.role is not Role.TEXT), _EDGE)
    if second.role is not Role.NUMBER or second.number != 2 or part.asks or second.asks:
        return False
    if question and question.number is not None:
        return not _is_short_heading(before) or before.text.endswith(":")
    closing = next((each for each in ahead if each.role not in {Role.TEXT, Role.NUMBER}), _EDGE)
    return before.asks or closing.role in {Role.ANSWER, Role.LETTER}


def _by_question(parts: list[Part]) -> Iterator[list[Part]]:
    """Split before each question and heading, and after each answer."""
    start = 0
    for at, part in enumerate(parts):
        end = at + (part.role is Role.ANSWER)
        if part.role in _ENDS and end > start:
            yield parts[start:end]
            start = end
    yield parts[start:]


def _keep_only_choices(stretch: list[Part]) -> None:
    """Of the lists within one question, keep the choices and turn the others into text."""
    runs = _lists(stretch)
    is_one_question = bool(stretch) and stretch[0].role is Role.QUESTION
    is_answered = bool(stretch) and stretch[-1].role is Role.ANSWER
    is_explanation = bool(stretch) and stretch[0].role is Role.EXPLANATION and not is_answered
    is_explanation = is_explanation and not any(part.asks for part in stretch)
    last = runs[-1] if runs else []
    chosen: list[Part] = []
    for run in runs:
        if run[0].role is Role.LETTER:
            # A lone "A." may start a question, as in "A. A. Milne wrote…".
            is_text = run[0] is stretch[0] and len(run) == 1
            is_text |= len(run) == 1 and (run is not last or not is_answered)
            is_text |= is_one_question and _has_other_letters(run, last)
        elif len(run) < 2:
            is_text = True
        elif any(marks.is_box(part.signs) for part in run):
            is_text = False
        elif is_explanation:
            is_text = True
        elif is_one_question:
            # A list after the choices belongs to the explanation, and one before them to the stem.
            is_text = bool(chosen) or (run is not last and not marks.has_any(run))
        else:
            is_text = run is not last and last[0].role is Role.LETTER and not marks.has_any(run)
        chosen = chosen or ([] if is_text else run)
        for part in run if is_text else ():
            part.make_text()


def _has_other_letters(run: list[Part], last: list[Part]) -> bool:
    """Whether these are statements (a), (b) that come before the real choices A., B."""
    first, other = (each[0].paragraph.styled.text[: each[0].start].strip() for each in (run, last))
    is_lettered = last[0].role is Role.LETTER and len(last) > 1
    return is_lettered and first != other and not marks.has_any(run)


def _lists(stretch: list[Part]) -> list[list[Part]]:
    """Group the listed lines that belong together. A stray letter, as in "E. coli", is text."""
    runs: list[list[Part]] = []
    is_parted = False
    for part, after in zip(stretch, [*stretch[1:], _EDGE], strict=False):
        if part.role not in LISTS:
            is_code = "\n" in part.text
            is_parted |= part.role is Role.TEXT and not (part.indent or is_code)
            continue
        run = runs[-1] if runs and runs[-1][0].role is part.role else None
        if part.role is Role.LETTER:
            run = next((each for each in runs[:-4:-1] if each[0].role is Role.LETTER), None)
            is_stem = after.is_first_letter and (part.asks or part.paragraph.follows_blank)
            if not part.is_first_letter and (not run or is_stem):
                part.make_text()
                continue
            is_new = part.is_first_letter
        elif part.role is Role.NUMBER:
            is_new = part.number == 1 and not (run and run[-1].number == 1 and not is_parted)
        else:
            is_new = is_parted and not (marks.is_box(part.signs) and run and not run[-1].text)
        if is_new or run is None:
            runs.append([part])
        else:
            run.append(part)
        is_parted = False
    return runs


def _find_bare_questions(parts: list[Part]) -> None:
    """In a text with hardly any labels, start a question at each blank line or "?"."""
    texts = [part for part in parts if part.role is Role.TEXT]
    asking = [part for part in texts if "?" in part.text]
    labelled = sum(part.role not in {Role.TEXT, Role.HEADING} for part in parts)
    if 2 * labelled > len(asking):
        return
    apart = [part for part in texts if part.paragraph.follows_blank or part is texts[0]]
    is_in_blocks = len(asking) <= len(apart) <= len(texts) / 2 + 1 and len(apart) > 1
    for part in apart if is_in_blocks else asking:
        part.role = Role.QUESTION
