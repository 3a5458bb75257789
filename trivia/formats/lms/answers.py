"""Turns answers that each earn a percentage into a kind of question, and says what that loses."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from trivia.formats.checks import skipping
from trivia.formats.messages import Message
from trivia.formats.text.html_text import Content
from trivia.rules.errors import BadInput, gettext_noop
from trivia.rules.kinds import Choice, Match, Number, Order, Several, Slide, Typed, entries
from trivia.rules.kinds.base import Kind
from trivia.rules.kinds.typed import EXACT
from trivia.rules.text import numbers

FULL_MARKS = 100
# This is far above every kind's own limit, which gives a more exact reason to skip a question.
MAX_ANSWERS = 200

_NO_FULL_MARKS = gettext_noop("No answer earns full marks.")
_PART_MARKS = gettext_noop("“%(answer)s” earns part marks in the file, but none here.")
_WILDCARD = re.compile(r"(?<!\\)\*")


@dataclass
class Answers:
    """A question's kind and answers, with messages about what was changed on the way."""

    kind: type[Kind]
    # A sentence that names the kind, such as "It is a matching question.", for a skip's reason.
    called: str = ""
    correct: Sequence[Content] = ()
    wrong: Sequence[Content] = ()
    # In a matching question, these are what the `correct` entries are matched to.
    items: Sequence[Content] = ()
    # The choices in the order by which they are lettered, if the file shows it.
    listed: Sequence[Content] = ()
    unit: str = ""
    switches: tuple[str, ...] = ()
    cautions: list[Message] = field(default_factory=list)
    warnings: list[Message] = field(default_factory=list)


class Range(NamedTuple):
    """The numbers that a numerical answer accepts."""

    target: Fraction
    tolerance: Fraction = Fraction(0)

    @classmethod
    def between(cls, low: Fraction, high: Fraction) -> "Range":
        return cls((low + high) / 2, abs(high - low) / 2)

    def covers(self, other: "Range") -> bool:
        return abs(self.target - other.target) + other.tolerance <= self.tolerance

    def __str__(self) -> str:
        margin = f" ± {numbers.write(self.tolerance)}" if self.tolerance else ""
        return numbers.write(self.target) + margin


def check_count(count: int) -> None:
    if count > MAX_ANSWERS:
        raise BadInput(skipping.TOO_MANY_ANSWERS, limit=MAX_ANSWERS)


def number(text: str) -> Fraction:
    """Read a number. A point is the decimal mark, and a comma is refused where it is ambiguous."""
    return numbers.read(text.strip(), "" if "," in text else ".")


def choices(weighed: Sequence[tuple[float, Content]], *, is_single: bool) -> Answers:
    """Read choices with their percentages. With `is_single`, the file allows only one pick."""
    if len(weighed) < 2:
        raise BadInput(skipping.TOO_FEW)
    rewarded = [weight for weight, _ in weighed if weight > 0]
    if not rewarded:
        raise BadInput(skipping.NONE_RIGHT)
    has_full = max(rewarded) >= FULL_MARKS
    if len(rewarded) == 1 and not has_full:
        raise BadInput(gettext_noop("No choice earns full marks."))
    is_right = [weight >= FULL_MARKS if has_full else weight > 0 for weight, _ in weighed]
    texts = [text for _, text in weighed]
    if not is_single and sum(is_right) == 1 < len(rewarded):
        # One tick earns full marks, but the author may mean all the rewarded choices to be ticked.
        raise BadInput(gettext_noop("It has several right answers, but one earns all the marks."))
    found = several(texts, is_right) if sum(is_right) > 1 else choice(texts, is_right.index(True))
    partial = [
        text
        for (weight, text), right in zip(weighed, is_right, strict=True)
        if weight > 0 and not right
    ]
    found.cautions += [Message(_PART_MARKS, answer=each.text[:80]) for each in partial[:1]]
    is_uneven = max(rewarded) - min(rewarded) > 1 and abs(sum(rewarded) - FULL_MARKS) > 1
    if not has_full and (is_single or is_uneven):
        doubt = gettext_noop("Each choice that earns part marks is taken as right. Check them.")
        found.warnings.append(Message(doubt))
    elif is_single and found.kind is Several:
        change = gettext_noop("The file accepts any one right choice. Here, players tick them all.")
        found.cautions.append(Message(change))
    return found


def choice(texts: Sequence[Content], right: int) -> Answers:
    # Many exporters, ours included, put the right choice first, so that order proves nothing.
    wrong = (*texts[:right], *texts[right + 1 :])
    return Answers(Choice, "", (texts[right],), wrong, listed=texts if right else ())


def several(texts: Sequence[Content], is_right: Sequence[bool]) -> Answers:
    marked = list(zip(texts, is_right, strict=True))
    correct, wrong = ([text for text, right in marked if right == side] for side in (True, False))
    return Answers(Several, skipping.SEVERAL_RIGHT, correct, wrong)


def typed(weighed: Sequence[tuple[float, str]], *, is_exact: bool = False) -> Answers:
    """Read the accepted answers, each with its percentage. Only those with full marks are kept."""
    found = Answers(Typed, skipping.SHORT_ANSWER)
    accepted = dict.fromkeys(text for weight, text in weighed if weight >= FULL_MARKS and text)
    if not accepted:
        raise BadInput(_NO_FULL_MARKS)
    lesser = [(weight, text) for weight, text in weighed if text and text not in accepted]
    found.cautions += [
        Message(_PART_MARKS, answer=text[:80]) for weight, text in lesser if weight > 0
    ][:1]
    # This site ignores more than Moodle does, such as accents, which may be all that is wrong.
    entries.check_lines([*accepted])
    loose = Typed((*accepted,))
    alike = next((text for _, text in lesser if loose.grade(text[: entries.MAX_ENTRY])), "")
    if alike and not is_exact:
        change = gettext_noop("It is made exact, so that “%(answer)s” does not count as right.")
        found.cautions.append(Message(change, answer=alike[:80]))
    found.correct = [Content(text) for text in accepted]
    found.switches = (EXACT,) if alike or is_exact else ()
    return found


def typed_patterns(weighed: Sequence[tuple[float, str]], *, is_exact: bool = False) -> Answers:
    r"""Read Moodle's short answers, in which * stands for any text and \* for a star."""
    patterns = [text for weight, text in weighed if weight >= FULL_MARKS and _WILDCARD.search(text)]
    literal = [(weight, text) for weight, text in weighed if not _WILDCARD.search(text)]
    needs_patterns = not any(weight >= FULL_MARKS for weight, _ in literal)
    if needs_patterns and patterns:
        cores = [core for text in patterns if (core := text.strip("* ")) and "*" not in core]
        if not cores:
            reason = gettext_noop("In its answer “%(answer)s”, * stands for any text.")
            raise BadInput(reason, answer=patterns[0][:80])
        literal += [(FULL_MARKS, core) for core in cores]
    found = typed(
        [(weight, text.replace(r"\*", "*")) for weight, text in literal], is_exact=is_exact
    )
    if patterns:
        template = gettext_noop(
            "This site has no wildcards, so for “%(pattern)s” it accepts only: %(answers)s."
        )
        accepted = ", ".join(each.text for each in found.correct)[:200]
        remark = Message(template, pattern=patterns[0][:80], answers=accepted)
        (found.warnings if needs_patterns else found.cautions).append(remark)
    return found


def numerical(weighed: Sequence[tuple[float, Range]], unit: str = "") -> Answers:
    """Keep the widest range that earns full marks, and warn of what that changes."""
    full = [each for weight, each in weighed if weight >= FULL_MARKS]
    if not full:
        raise BadInput(_NO_FULL_MARKS)
    kept = max(full, key=lambda each: each.tolerance)
    found = Answers(Number, skipping.NUMERICAL, (Content(str(kept)),), unit=unit)
    if other := next((each for each in full if not kept.covers(each)), None):
        doubt = gettext_noop("It accepts only %(kept)s, but the file accepts %(other)s too.")
        found.warnings.append(Message(doubt, kept=str(kept), other=str(other)))
    # The first answer that fits gives the marks, so an earlier one can cut into the right one.
    earlier = weighed[: [each for _, each in weighed].index(kept)]
    for weight, each in earlier:
        if weight < FULL_MARKS and kept.covers(Range(each.target)):
            doubt = gettext_noop("%(other)s counts as right here, but not in the file.")
            found.warnings.append(Message(doubt, other=str(each)))
    partial = [each for weight, each in weighed if 0 < weight < FULL_MARKS]
    found.cautions += [Message(_PART_MARKS, answer=str(each)) for each in partial[:1]]
    return found


def matching(pairs: Sequence[tuple[Content, Content]]) -> Answers:
    """Read (item, match) pairs. A pair whose item is empty gives a spare match."""
    whole = [pair for pair in pairs if pair[0] != Content("")]
    needed = [match for _, match in whole]
    spare = [match for match in dict.fromkeys(match for _, match in pairs) if match not in needed]
    return Answers(Match, skipping.MATCHING, needed, spare, [item for item, _ in whole])


def ordering(items: Sequence[Content]) -> Answers:
    return Answers(Order, gettext_noop("It is an ordering question."), items)


def essay() -> Answers:
    change = gettext_noop(
        "The essay becomes an answer of up to %(limit)d characters that you mark."
    )
    return Answers(Typed, skipping.ESSAY, cautions=[Message(change, limit=entries.MAX_ENTRY)])


def description() -> Answers:
    return Answers(Slide, skipping.DESCRIPTION)
