"""Finds a key of numbered answers after the questions, and gives each question its answer."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from trivia.formats.messages import Message, Place
from trivia.formats.prose.drafts import Draft
from trivia.formats.prose.lines import labels, vocabulary
from trivia.formats.prose.lines.labels import Part, Role
from trivia.formats.records import Reading
from trivia.formats.text.styled import Styled
from trivia.rules.errors import BadInput, gettext_noop

MAX_LINE = 3000
# A key's heading may be followed by a few more, such as a round's name and a table's header.
MAX_HEADINGS = 4

_HEADING = re.compile(
    rf"^[\W\d_]*+(?:{vocabulary.KEY})\b(?!\s(?-i:[a-z])(?<![tf]))|\b(?:{vocabulary.KEY})[\W_]*+$",
    re.IGNORECASE,
)
_INSTRUCTION = re.compile(rf"\b(?:{vocabulary.INSTRUCTION})\b|\?", re.IGNORECASE)
_NUMBER = rf"(?:(?:{vocabulary.QUESTION}|a)\.? ?)?(\d{{1,3}})"
_GAP = r"(?:\s*+(?:[-=]>|[.):=→–—|-])){0,2}\s*+"
_LETTERS = rf"\(?(?:{labels.LETTER}(?>\s?[,+&/]\s?{labels.LETTER}\b)*+|[tv]|true|false)\b\)?"
_SHORT_ENTRY = re.compile(rf"{_NUMBER}{_GAP}({_LETTERS})[\s,;.|]*+", re.IGNORECASE)
_ENTRY = re.compile(
    rf"[\s|•*-]*+{_NUMBER}(?:\s*+(?:[-=]>|\.(?!\d)|[):=→–—|]|-(?!\d))|\s)\s*+(?:[-–→]\s)?",
    re.IGNORECASE,
)
_ANSWER_LABEL = re.compile(rf"(?:{vocabulary.ANSWER})\s?[:：]\s*+", re.IGNORECASE)
_ANSWER_COLUMN = re.compile(rf"\W*+(?:{vocabulary.ANSWER})\W*+", re.IGNORECASE)
_RANGE = re.compile(rf"{_NUMBER} ?[-–—] ?(?:{vocabulary.QUESTION})\.? ?\d++", re.IGNORECASE)
_CELL_END = re.compile(r"\s*+\|\s*+|\s++")
_OTHER_NUMBERS = gettext_noop(
    "The key at %(where)s does not have the same numbers as its questions. Check their answers."
)
_OTHER_ROUNDS = gettext_noop(
    "The key at %(where)s starts counting %(keys)d times, but the questions %(rounds)d times."
)
_SAME_NUMBER = gettext_noop("Two questions have the number %(number)d, so the key is unclear.")

Entries = list[tuple[int, Styled]]


@dataclass
class Key:
    """A list of numbered answers."""

    where: Place
    # The answers by number, for each time that the numbers start again.
    rounds: list[dict[int, Styled]] = field(default_factory=list)


def split(parts: list[Part]) -> Iterator[tuple[list[Part], Key | None]]:
    """Yield each stretch of questions with the key that follows it."""
    start = at = 0
    asked: set[str] = set()
    tail = _start_of_unheaded_key(parts)
    while at < len(parts):
        part = parts[at]
        if at > start and (at == tail or _is_heading(part)):
            key, end = _read(parts, at, asked)
            if sum(map(len, key.rounds)) > 1 or (key.rounds and part.role is not Role.ANSWER):
                yield parts[start:at], key
                start = at = end
                continue
        if part.role in {Role.NUMBER, Role.QUESTION} and part.text:
            asked.add(part.text)
        at += 1
    yield parts[start:], None


def _is_heading(part: Part) -> bool:
    text = part.paragraph.styled.text.strip()
    if part.role in {Role.ANSWER, Role.SOLUTION} and part.text:
        return len(_short_entries(part.text)) > 1
    is_free = part.role not in {Role.LETTER, Role.BULLET, Role.NUMBER, Role.QUESTION}
    is_free |= part.paragraph.is_heading
    if not is_free or len(text) > labels.MAX_HEADING:
        return False
    return bool(_HEADING.search(text)) and not _INSTRUCTION.search(text)


def _is_round(part: Part) -> bool:
    return part.role is Role.HEADING and labels.is_section(part.text)


def _start_of_unheaded_key(parts: list[Part]) -> int:
    """Return where lines such as "1. b" at the very end start, or -1 if there are none."""
    at, count = len(parts), 0
    while at and (entries := _short_entries(parts[at - 1].paragraph.styled.text)):
        at, count = at - 1, count + len(entries)
    return at if at and count > 1 and not parts[at - 1].asks else -1


def _read(parts: list[Part], first: int, asked: set[str]) -> tuple[Key, int]:
    """Return the key that starts at `first`, and where it ends."""
    key = Key(parts[first].paragraph.where)
    end = round_start = first
    numbers: list[int] = []
    is_for_one_round = _is_round(parts[first])
    for at in range(first, len(parts)):
        part, after = parts[at], parts[at + 1 : at + 2]
        is_question = part.asks or any(each.is_first_letter for each in after)
        is_repeat = part.text in asked and part.role in {Role.NUMBER, Role.QUESTION}
        if part.role in {Role.NUMBER, Role.QUESTION} and is_question and not is_repeat:
            # The next round's questions have begun, perhaps with one that did not look like it.
            if len(key.rounds) > 1 and at == end and part.number not in key.rounds[-1]:
                key.rounds.pop()
                end = round_start
            break
        # The key of one round ends where the next round starts.
        if key.rounds and is_for_one_round and _is_round(part) and not _is_heading(part):
            break
        entries, numbers = _entries(part, numbers, asked, is_first=at == first)
        for number, answer in entries:
            if not key.rounds or number in key.rounds[-1]:
                key.rounds.append({})
                round_start = end
            key.rounds[-1][number] = answer
            end = at + 1
        if not entries and at == end and key.rounds and part.role is not Role.HEADING:
            number, answer = next(reversed(key.rounds[-1].items()))
            if not answer.text:
                key.rounds[-1][number] = part.paragraph.styled if part.label else part.body
                end = at + 1
        if not key.rounds and at - first >= MAX_HEADINGS:
            break
    return key, end


def _entries(
    part: Part, numbers: list[int], asked: set[str], *, is_first: bool
) -> tuple[Entries, list[int]]:
    """Return the (number, answer) pairs in one paragraph, and any numbers still unanswered.

    A table may have a row of numbers above a row of answers. `numbers` are those of the row above.
    """
    is_labelled = is_first and part.role in {Role.ANSWER, Role.SOLUTION}
    whole = part.body if is_labelled else part.paragraph.styled
    if part.paragraph.is_heading and _RANGE.fullmatch(whole.text.strip()):
        return [], []
    whole = _answer_column(whole)
    found: Entries = []
    for line in re.finditer(r"[^\n]*\w[^\n]*", whole.text[: MAX_LINE * 10]):
        cells = _CELL_END.split(line[0].strip("| \t"))
        tail = cells[-len(numbers) :]
        if numbers and len(cells) - len(numbers) in {0, 1, 2}:
            found += zip(numbers, map(Styled, tail), strict=True)
            numbers = []
        elif not (numbers := _counting_up(cells)):
            found += _short_entries(line[0]) or _long_entries(whole[slice(*line.span())], asked)
    return found, numbers


def _answer_column(table: Styled) -> Styled:
    """Keep only the numbers and answers of a table that also has topics or the like."""
    if not table.text.startswith("|"):
        return table
    rows = [line.strip().split("|")[1:-1] for line in table.text[: MAX_LINE * 10].split("\n")]
    named = [at for at, cell in enumerate(rows[0]) if _ANSWER_COLUMN.fullmatch(cell)]
    if len(named) != 1 or not named[0] or {len(row) for row in rows} != {max(len(rows[0]), 3)}:
        return table
    if not any(_SHORT_ENTRY.fullmatch(f"{row[0]}|{row[named[0]]}".strip()) for row in rows):
        return table
    return Styled("\n".join(f"|{row[0]}| {row[named[0]].strip(' ★')}" for row in rows[1:]))


def _counting_up(cells: list[str]) -> list[int]:
    numbers = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 4]
    is_row = len(numbers) > 2 and len(numbers) >= len(cells) - 2
    return numbers if is_row and numbers == [*range(numbers[0], numbers[-1] + 1)] else []


def _short_entries(line: str) -> Entries:
    """Read "1. b, 2. a, 3-D", if the line holds nothing else."""
    line, found, at = line.strip("|-•* \t"), [], 0
    while entry := _SHORT_ENTRY.match(line, at):
        found.append((int(entry[1]), Styled(entry[2])))
        at = entry.end()
    return found if at == len(line) else []


def _long_entries(line: Styled, asked: set[str]) -> Entries:
    """Read entries whose answers are words, as in "1. Lima 2. The Nile"."""
    found: Entries = []
    while len(line.text) < MAX_LINE and (entry := _ENTRY.match(line.text)):
        number, rest = int(entry[1]), line[entry.end() :]
        following = re.search(rf"(?<=[\s,;]){number + 1}[.)]\s", rest.text)
        cut = following.start() if following else len(rest.text)
        answer, line = rest[:cut], rest[cut:]
        # A key may repeat each question before its answer.
        question, mark, _ = answer.text.partition("?")
        if (question + mark).strip() in asked:
            answer = answer[len(question + mark) :]
        start = len(answer.text) - len(answer.text.lstrip(" \t|:–—"))
        if label := _ANSWER_LABEL.match(answer.text, start):
            start = label.end()
        found.append((number, answer[start : len(answer.text.rstrip(" \t|,;"))]))
    return found


def apply(key: Key, drafts: list[Draft], reading: Reading) -> None:
    """Give each question its answer from the key, and skip or warn where the two do not line up."""
    rounds = _rounds(drafts)
    if len(rounds) != len(key.rounds):
        rounds = [each for each in rounds if not all(d.answers or d.is_marked for d in each)]
    if len(key.rounds) == 1 < len(rounds) and sum(map(len, rounds)) == len(key.rounds[0]):
        rounds = [[draft for each in rounds for draft in each]]
    if len(rounds) != len(key.rounds):
        unclear = BadInput(_OTHER_ROUNDS, where=key.where, keys=len(key.rounds), rounds=len(rounds))
        if _only_first_rounds_match(key, rounds):
            _assign_answers(key.rounds[0], rounds.pop(0))
        for draft in (draft for each in rounds for draft in each):
            draft.problem = draft.problem or unclear
        return
    for questions, answers in zip(rounds, key.rounds, strict=True):
        if not _assign_answers(answers, questions):
            reading.warnings.append(Message(_OTHER_NUMBERS, where=key.where))


def _only_first_rounds_match(key: Key, rounds: list[list[Draft]]) -> bool:
    """Whether the key's first list fits the first round, and all others are far shorter.

    Such short lists are usually the steps of worked solutions.
    """
    if not rounds or sorted(key.rounds[0]) != [draft.number for draft in rounds[0]]:
        return False
    others = [*map(len, rounds[1:]), *map(len, key.rounds[1:])]
    return 2 * max(others) < len(rounds[0])


def _assign_answers(answers: dict[int, Styled], questions: list[Draft]) -> bool:
    """Give out the answers, and return whether the numbers agree.

    If only the counts agree, the answers are given in their order.
    """
    numbers = [draft.number or 0 for draft in questions]
    do_agree = sorted(numbers) == sorted(answers)
    if not do_agree and len(numbers) == len(answers):
        do_agree, numbers = not any(numbers), sorted(answers)
    times = Counter(numbers)
    for draft, number in zip(questions, numbers, strict=True):
        if number and times[number] > 1:
            draft.problem = draft.problem or BadInput(_SAME_NUMBER, number=number)
        elif number in answers:
            draft.answers.append(answers[number])
    return do_agree


def _rounds(drafts: list[Draft]) -> list[list[Draft]]:
    """Split the questions where their numbers start again."""
    if not any(draft.number is not None for draft in drafts):
        return [[draft for draft in drafts if draft.listed or draft.first.asks]] * bool(drafts)
    rounds: list[list[Draft]] = []
    for draft in drafts:
        if draft.number is not None:
            if not rounds or draft.number <= min(1, rounds[-1][-1].number or 0):
                rounds.append([])
            rounds[-1].append(draft)
    return rounds
