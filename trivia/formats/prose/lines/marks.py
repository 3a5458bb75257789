"""The ways in which people mark the right choice: a tick, a star, bold type and so on."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from trivia.formats.prose.lines import labels, vocabulary
from trivia.formats.prose.lines.labels import Part
from trivia.formats.text.styled import Style, Styled

MAX_CHOICE = 1000
# A style marks a choice if it covers this share, since people often leave a letter or stop out.
MOSTLY = 0.8
TICK = "✓"
STYLES = (Style.HIGHLIGHT, Style.BOLD, Style.UNDERLINE)

Mark = str | Style

_BOX = re.compile(labels.BOX)
_TICKED = re.compile(r"[\[(][xX*✓✔•][\])]|[☑☒■✓✔✅]")
_POINTER = re.compile(r"[*+=●]")
_REMARK = rf"(?:{vocabulary.ANSWER}|correct[aeo]?|corret[ao]|richtig)"
_TICK = re.compile(
    rf"^[✓✔✅☑]\ufe0f?\s*+|^[(\[]{_REMARK}[)\]]\s*+"
    rf"|\s(?:[-–←]|<-++) ?{_REMARK}$"
    rf"|(?:[(\[]{_REMARK}[)\]]|[✓✔✅☑]\ufe0f?(?: ?\(?{_REMARK}\)?)?)\.?$",
    re.IGNORECASE,
)
_CROSS = re.compile(
    r"^[❌✗✘]\ufe0f?|[❌✗✘]\ufe0f?$|[(\[](?:incorrect[aeo]?|wrong|falsch)[)\]]$", re.IGNORECASE
)
# These may just as well be part of a choice, as in "C++" or "*ptr".
_SIGN = re.compile(
    r"(?P<hashes>^##\s|\s##$)|(?P<before>^[*+=](?![*+=]))"
    r"|(?P<after>(?<![*+-])(?:\*++|\+++|--++|\((?:[x*+]|right|true)\))$)",
    re.IGNORECASE,
)


def is_box(signs: str) -> bool:
    return bool(_BOX.search(signs))


def is_ticked(signs: str) -> bool:
    return bool(_TICKED.search(signs))


def points_at(signs: str) -> bool:
    """Whether the signs before a choice mark it as right."""
    return is_ticked(signs) or bool(_POINTER.search(signs))


@dataclass
class Choice:
    """A choice's words and label, with the marks that may show it to be right."""

    words: Styled
    label: str
    # Each mark that the choice bears, with its words once that mark is taken off.
    marks: dict[Mark, Styled]

    @classmethod
    def of(cls, body: Styled, part: Part | None = None) -> Self:
        # Above a block of code, the mark is on the choice's own line.
        end = body.text.find("\n") if part and part.text else -1
        line, below = (body, Styled()) if end < 0 else (body[:end], body[end:])
        line, signed = _signs(line) if len(line.text) < MAX_CHOICE else (line, {})
        body = Styled.joined([line, below])
        marks: dict[Mark, Styled] = {
            mark: Styled.joined([rest, below]) for mark, rest in signed.items()
        }
        if part and is_ticked(part.signs):
            marks[TICK] = body
        elif part and (pointer := _POINTER.search(part.signs)):
            marks[pointer[0]] = body
        for style in STYLES if part and part.paragraph.styled.spans else ():
            if max(body.share(style), line.share(style)) >= MOSTLY:
                marks[style] = body
            if part and part.label and part.paragraph.styled[: part.start].share(style) == 1:
                marks[f"{style.name} label"] = body
        return cls(body, part.label if part else "", marks)


def _signs(line: Styled) -> tuple[Styled, dict[str, Styled]]:
    """Return the words without any tick or cross, and what each mark leaves of them."""
    bare = _without(_CROSS.search(line.text), line)
    line = unticked(bare)
    marks = {} if line is bare else {TICK: line}
    sign = _SIGN.search(line.text)
    if sign and (unsigned := _without(sign, line)) is not line:
        name = f"{sign[0]}…" if sign["before"] else f"…{sign[0].lower()}"
        marks[sign[0].strip() if sign["hashes"] else name] = unticked(unsigned)
    return line, marks


def unticked(line: Styled) -> Styled:
    """Remove a choice's ticks, of which it may have two, as in "✓ Lima (correct)"."""
    line = _without(_TICK.search(line.text), line)
    return _without(_TICK.search(line.text), line)


def _without(found: re.Match[str] | None, body: Styled) -> Styled:
    """Remove a matched mark, unless the mark is all that the choice has."""
    if not found:
        return body
    rest = (body[found.end() :] if found.start() == 0 else body[: found.start()]).strip()
    return rest if rest.text else body


def singled_out(choices: Sequence[Choice]) -> dict[Mark, list[int]]:
    """Map each mark to the choices that have it. A mark on all of them counts only if a tick."""
    found: dict[Mark, list[int]] = {}
    for at, choice in enumerate(choices):
        for mark in choice.marks:
            found.setdefault(mark, []).append(at)
    return {mark: some for mark, some in found.items() if len(some) < len(choices) or mark == TICK}


def is_sure(mark: Mark) -> bool:
    """Whether the mark can only mean "right": a tick, or a sign before the letter."""
    return isinstance(mark, str) and len(mark) == 1


def has_any(run: Sequence[Part]) -> bool:
    """Whether a mark singles out some of these choices."""
    return bool(singled_out([Choice.of(part.body, part) for part in run]))


def trusted(questions: Sequence[Sequence[Choice]]) -> set[Mark]:
    """Return the marks that single out a choice in at least half of these questions."""
    times = Counter(mark for choices in questions for mark in singled_out(choices))
    return {
        mark
        for mark, count in times.items()
        if 2 * count >= len(questions) and (count > 1 or isinstance(mark, Style) or "*" in mark)
    }
