"""Finds choices and answers that have no label, in the lines under a question."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from trivia.formats.checks.truth_words import parse_truth
from trivia.formats.messages import Message
from trivia.formats.prose.drafts import Draft
from trivia.formats.prose.lines import marks
from trivia.formats.prose.lines.labels import Part, Role
from trivia.formats.prose.lines.marks import Choice
from trivia.formats.records import Reading
from trivia.formats.text.styled import Style, Styled
from trivia.rules.errors import BadInput, gettext_noop

MAX_BARE_CHOICES = 8
MAX_BARE_ANSWER = 100
MAX_STATEMENT = 2000

_LETTERS = re.compile(r"\(?[A-Fa-f](?>\s?[,&]\s?[A-Fa-f])*+[.)]?|[A-Fa-f][.)]\s.*")
_AFTER_QUESTION = re.compile(
    r"(?:\?[\"”»']?\s++(?:[-–—:=>→]++\s*+)?|[.!]\s++(?:[→⇒]|[-=]>)\s*+)(?=[^?]++$)"
)
_VERDICT = re.compile(
    r"(?<=[.!?。])\s++(?:(?P<arrow>[→⇒]|[-=]>)|[-–—])?\s*+[(\[]?(?P<word>[^\W\d_]{1,10}+)[)\]]?\.?"
    r"(?:\s++\((?P<remark>.+)\))?\s*+$"
)
# A worksheet with no answers has these after its questions.
_NO_ANSWER = re.compile(
    r"[\W_]*+$|\W?\d++\s?(?:marks?|points?|pts?)\b|\W?(?:explain|justify|why|give|show|name|choose"
    r"|select|circle|list|describe|discuss|true or|yes or)\b"
    r"|\W?(?:hint|clue|tip|note|points?|marks?|score|time|difficulty|category|topic|source)\s?:",
    re.IGNORECASE,
)
# These look like choices, or like a remark with a label.
_UNLIKELY = re.compile(r"\s(?:or|/)\s|^\w++\s?:\s")
_SENTENCE = re.compile(r"(?>\S++\s){2,}+\S+\.$")
_OTHER_COUNT = gettext_noop(
    "Its choices have no letters, and it has more lines than the others. Letter its choices."
)
_TAKEN_AS_ANSWER = gettext_noop("What follows each question is taken as its answer.")
_PERHAPS_ANSWER = gettext_noop(
    "What follows each question, such as “%(answer)s”, is taken as its answer. If it is one, put "
    "“Answer:” before it."
)


def find_choices(drafts: list[Draft]) -> None:
    """Take the unlettered lines under a question as its choices, if a mark or answer fits them."""
    if _are_answers_above_choices(drafts):
        _take_choices_below(drafts)
        return
    found = [(draft, lines) for draft in drafts if (lines := _choice_lines(draft))]
    counts = Counter(len(lines) for _draft, lines in found)
    usual = max(counts, key=lambda count: (counts[count], -count), default=0)
    for draft, lines in found:
        draft.stem = draft.stem[: -len(lines)]
        draft.choices = [Choice.of(line.body, line) for line in lines]
        # A line of the question that is taken for a choice would shift the answer's letter.
        if len(lines) > usual and draft.answers and _is_label(draft.answers[0].text):
            draft.problem = draft.problem or BadInput(_OTHER_COUNT)


def _are_answers_above_choices(drafts: list[Draft]) -> bool:
    """Whether each question's answer letter stands above its unlettered choices.

    The first answer then has no choices above it, and the last has some below it.
    """
    if len(drafts) < 2 or _choice_lines(drafts[0]) or len(drafts[-1].rest) < 2:
        return False
    lettered = [
        not draft.listed and any(_LETTERS.fullmatch(answer.text) for answer in draft.answers)
        for draft in drafts
    ]
    return lettered[0] and lettered[-1] and 2 * sum(lettered) > len(drafts)


def _take_choices_below(drafts: list[Draft]) -> None:
    """Give each question the lines under its answer, which were taken to start the next."""
    for draft, after in pairwise(drafts):
        if not draft.rest and after.first.role is Role.TEXT:
            draft.rest, after.stem, after.first = after.stem[:-1], after.stem[-1:], after.stem[-1]
    [(usual, _times)] = Counter(len(draft.rest) for draft in drafts).most_common(1)
    for at, draft in enumerate(drafts):
        if draft.listed:
            continue
        draft.choices, draft.rest = [Choice.of(line.body, line) for line in draft.rest], []
        draft.under_answer = None
        # The further lines may be this question's choices or the start of the next.
        for each in drafts[at : at + 2] if len(draft.choices) > usual else ():
            each.problem = each.problem or BadInput(_OTHER_COUNT)


def _is_label(answer: str) -> bool:
    return bool(_LETTERS.fullmatch(answer)) or (answer.isdecimal() and len(answer) == 1)


def _under_question(draft: Draft) -> list[Part]:
    lines = [line for line in draft.stem if line.text]
    ends = (at for at, line in enumerate(lines) if line.asks or line.text.endswith(":"))
    return [] if draft.listed else lines[max(ends, default=0) + 1 :]


def _choice_lines(draft: Draft) -> list[Part]:
    """Return the unlettered lines that are this question's choices, or []."""
    lines = _under_question(draft)
    if not 2 <= len(lines) <= MAX_BARE_CHOICES or any("\n" in line.text for line in lines):
        return []
    if not draft.answers:
        is_asked = draft.first.role is Role.QUESTION or any(line.asks for line in draft.stem)
        is_checklist = all(marks.TICK in Choice.of(line.body, line).marks for line in lines)
        return lines if marks.has_any(lines) and (is_asked or not is_checklist) else []
    answer = draft.answers[0].text
    is_named = answer.casefold() in {line.text.casefold() for line in lines}
    return lines if is_named or _is_label(answer) else []


def find_verdicts(drafts: list[Draft]) -> None:
    """Read "Ice floats. → True" and "Ice sinks. (F)". With no arrow, both verdicts must occur."""
    found = []
    for draft in drafts:
        line = draft.stem[-1].paragraph.styled.text if draft.stem and not draft.choices else ""
        end = _VERDICT.search(line) if len(line) < MAX_STATEMENT else None
        if end and (truth := parse_truth(end["word"])):
            found.append((draft, end, truth.is_true))
    has_both = len({is_true for draft, _end, is_true in found if not draft.answers}) > 1
    for draft, end, _is_true in found:
        # After an arrow and a verdict, a further answer line only corrects the false statement.
        is_corrected = end["arrow"] and not any(parse_truth(each.text) for each in draft.answers)
        if not (is_corrected or (has_both and not draft.answers)):
            continue
        last = draft.stem[-1]
        statement = last.paragraph._replace(styled=last.paragraph.styled[: end.start()])
        draft.stem[-1] = replace(last, paragraph=statement)
        remarks = [end["remark"] or "", *(each.text for each in draft.answers)]
        draft.answers = [Styled(f"{end['word']}: {' '.join(remarks)}".strip(": "))]


def find_answers(drafts: list[Draft], reading: Reading) -> None:
    """Take what follows a question as its answer, but only if most questions are written so."""
    unanswered = [
        draft
        for draft in drafts
        if not (draft.choices or draft.answers) and draft.first.role is Role.QUESTION
    ]
    for find in (_on_the_next_line, _on_the_same_line):
        found = [(draft, pair) for draft in unanswered if (pair := find(draft))]
        different = len({answer.text for _draft, (_stem, answer) in found})
        if 2 * len(found) > len(unanswered) and 2 * different > len(found) > 1:
            for draft, (stem, answer) in found:
                draft.stem, draft.answers, draft.is_answer_inferred = stem, [answer], True
            texts = [answer.text for _draft, (_stem, answer) in found]
            # A sentence on the question's own line is often an instruction.
            unlikely = [
                text
                for text in texts
                if _UNLIKELY.search(text) or (find is _on_the_same_line and _SENTENCE.match(text))
            ]
            if 2 * len(unlikely) < len(found):
                reading.notes.append(Message(_TAKEN_AS_ANSWER))
            else:
                reading.warnings.append(Message(_PERHAPS_ANSWER, answer=unlikely[0]))
            return


def _on_the_next_line(draft: Draft) -> tuple[list[Part], Styled] | None:
    """Split off an answer on the line under the question. Return the question and it."""
    lines = _under_question(draft)
    if len(lines) != 1 or not _may_be_answer(lines[0].text):
        return None
    answer = lines[0].body
    return draft.stem[:-1], answer[2:] if answer.text.startswith(("- ", "* ", "• ")) else answer


def _on_the_same_line(draft: Draft) -> tuple[list[Part], Styled] | None:
    """Split off an answer that ends the question's line, in bold or after the question mark."""
    last = draft.stem[-1]
    whole = last.paragraph.styled
    *_, (tail, is_bold) = [(Styled(), False), *whole.pieces(Style.BOLD)]
    if is_bold and len(tail.text) < len(last.text):
        end = start = len(whole.text) - len(tail.text)
    elif found := _AFTER_QUESTION.search(whole.text[: 2 * MAX_BARE_ANSWER + 1000]):
        end, start = found.start() + len(found[0].split()[0]), found.end()
    else:
        return None
    answer = whole[start:].strip()
    if not _may_be_answer(answer.text):
        return None
    question = replace(last, paragraph=last.paragraph._replace(styled=whole[:end]))
    is_bracketed = answer.text[0] + answer.text[-1] in {"()", "[]"}
    return [*draft.stem[:-1], question], answer[1:-1] if is_bracketed else answer


def _may_be_answer(text: str) -> bool:
    # Tabs separate the cells of a table's row, which hold choices.
    is_other = _NO_ANSWER.match(text) or text.endswith("?") or "\t" in text
    return len(text) <= MAX_BARE_ANSWER and not is_other
