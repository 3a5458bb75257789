"""The copy of a question that a player is shown, and what an answer to it earns."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from fractions import Fraction
from math import floor
from random import Random
from typing import Any, Self, cast

from trivia.rules.clips import Clip
from trivia.rules.errors import BadInput, gettext_noop
from trivia.rules.kinds import KINDS
from trivia.rules.kinds.base import FULL_CREDIT, NO_CREDIT, Kind, Posted, Response
from trivia.rules.kinds.choice import (  # noqa: F401 (release 0.1.0 offered these names here)
    MAX_CHOICE,
    MAX_WRONG,
    WORDS,
    Choice,
    is_about_others,
    repeated_choice,
    shuffle_choices,
    wrong_positions,
)

MAX_TEXT = 1000
MAX_CATEGORY = 100
DEFAULT_VALUE = 5
MAX_VALUE = 1000
DIGEST_LENGTH = 32
# An imported picture that has no description gets this one.
DEFAULT_PICTURE_ALT = gettext_noop("The question's picture")

# A submitted form or, for short, the position or the text of a choice.
Answer = Posted | int | str | None

_OPTIONAL_FIELDS = (
    "value",
    "category",
    "explanation",
    "picture",
    "picture_alt",
    "source",
    "is_formatted",
)


@dataclass(frozen=True, init=False)
class Card:
    """A question as it is shown to a player. Its `kind` holds the answer."""

    text: str
    kind: Kind
    # Each is a written clue, or the position of a wrong choice to strike out.
    clues: tuple[str | int, ...]
    value: int
    category: str
    explanation: str
    picture: str
    picture_alt: str
    source: str
    # Whether the text, choices, clues and explanation may hold maths, code and emphasis.
    is_formatted: bool
    clip: Clip | None

    def __init__(
        self,
        text: str,
        choices: tuple[str, ...] | None = None,
        answer: int | None = None,
        clues: tuple[str | int, ...] = (),
        value: int = DEFAULT_VALUE,
        category: str = "",
        explanation: str = "",
        picture: str = "",
        picture_alt: str = "",
        source: str = "",
        *,
        kind: Kind | None = None,
        is_formatted: bool = False,
        clip: Clip | None = None,
    ) -> None:
        """Passing `choices` and `answer` is short for passing a `Choice` as the `kind`."""
        if choices is not None or answer is not None:
            earlier = cast(Choice, kind)  # `dataclasses.replace()` may pass only one of the two.
            kind = Choice(choices or earlier.choices, earlier.answer if answer is None else answer)
        vars(self).update(
            text=text,
            kind=kind,
            clues=clues,
            value=value,
            category=category,
            explanation=explanation,
            picture=picture,
            picture_alt=picture_alt,
            source=source,
            is_formatted=is_formatted,
            clip=clip,
        )

    @property
    def correct(self) -> str:
        return self.kind.solution()

    @property
    def site_words(self) -> tuple[str, ...]:
        return self.kind.site_words

    @property
    def as_choice(self) -> Choice:
        """For code that only ever meets single-choice questions, such as those of the bank."""
        return cast(Choice, self.kind)

    @property
    def choices(self) -> tuple[str, ...]:
        return self.as_choice.choices

    @property
    def answer(self) -> int:
        return self.as_choice.answer

    def reshuffled(self, rng: Random) -> Self:
        """The same question for another player, so that "pick the second" helps nobody."""
        copy = replace(self, kind=self.kind.shuffled(rng))
        clues = tuple(
            clue if isinstance(clue, str) else copy.choices.index(self.choices[clue])
            for clue in self.clues
        )
        return replace(copy, clues=clues)

    def to_json(self) -> dict[str, Any]:
        fields = {name: value for name, value in vars(self).items() if value != ""}
        if not self.is_formatted:
            del fields["is_formatted"]
        if clip := fields.pop("clip"):
            fields["clip"] = asdict(clip)
        return fields | self.kind.to_json() | {"kind": self.kind.name}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        # Release 0.1.0 had only choices, and stored no kind.
        kind = KINDS[data.get("kind", Choice.name)].from_json(data)
        optional = {name: data[name] for name in _OPTIONAL_FIELDS if name in data}
        clip = Clip(**data["clip"]) if "clip" in data else None
        return cls(data["text"], clues=tuple(data["clues"]), kind=kind, clip=clip, **optional)


@dataclass(frozen=True)
class Verdict:
    """What came of an answer. `given` is the response in words."""

    given: str
    is_correct: bool
    points: int
    response: Response = field(default=None, compare=False)
    credit: Fraction | None = field(default=None, compare=False)
    # A mark needs these two: what a right answer would have earned, and which answer this is.
    full_points: int = field(default=0, compare=False)
    marking_key: str = field(default="", compare=False)

    def marked(self, is_accepted: bool) -> Self:
        """The verdict once the owner has accepted or rejected the answer."""
        points = self.full_points * is_accepted
        return replace(self, is_correct=is_accepted, credit=Fraction(is_accepted), points=points)


def grade(card: Card, answer: Answer, full_points: int, struck: Sequence[int] = ()) -> Verdict:
    """Every game judges an answer with this. The game says only what a right one is worth."""
    return judge(card, _parse(card, answer, struck), full_points)


def judge(card: Card, response: Response, full_points: int) -> Verdict:
    credit = card.kind.grade(response)
    share = card.kind.share(response, credit or NO_CREDIT)
    # Halves round up, as people expect. Python's round() would turn 2.5 into 2.
    points = floor(full_points * share + Fraction(1, 2))
    given, key = card.kind.describe(response), card.kind.marking_key(response)
    return Verdict(given, credit == FULL_CREDIT, points, response, credit, full_points, key)


def outcome(card: Card, response: Response, credit: Fraction | float | None) -> str:
    """How an answer is shown: right, partly, wrong, unmarked or unscored. No answer is wrong."""
    if not card.kind.is_scored:
        return "unscored"
    if credit is None and response is not None:
        return "unmarked"
    return "right" if credit == FULL_CREDIT else "partly" if credit else "wrong"


def marking_digest(round: int, marking_key: str) -> str:
    """Name one distinct answer to one question of a sitting, in a length that an index can hold."""
    if not marking_key:
        return ""
    return hashlib.sha256(f"{round}:{marking_key}".encode()).hexdigest()[:DIGEST_LENGTH]


def plan_clues(
    written: Sequence[str], choice_count: int, answer: int, rng: Random
) -> tuple[str | int, ...]:
    """The clues of a single-choice question."""
    return fill_clues(written, wrong_positions(choice_count, answer), rng)


def fill_clues(written: Sequence[str], wrong: Sequence[int], rng: Random) -> tuple[str | int, ...]:
    """Fill each missing clue by striking out a wrong choice, but never the last one."""
    strikes = rng.sample(wrong, max(len(wrong) - 1, 0))
    return tuple(clue or strikes.pop() for clue in written if clue or strikes)


def check_choice(card: Card, choice: int | None, struck: Sequence[int] = ()) -> int:
    """Return the position, or raise `BadInput` if it cannot be picked."""
    _parse(card, choice, struck)
    return cast(int, choice)


def position_of(card: Card, text: str) -> int | None:
    """The position of the choice with that text, if there is one."""
    return card.as_choice.position_of(text)


def _parse(card: Card, answer: Answer, struck: Sequence[int]) -> Response:
    response = card.kind.parse(_as_posted(answer))
    if any(response == card.kind.parse(_as_posted(position)) for position in struck):
        raise BadInput(gettext_noop("That choice is ruled out. Pick another."))
    return response


def _as_posted(answer: Answer) -> Posted:
    if isinstance(answer, str):
        return {WORDS: [answer]}
    if isinstance(answer, int):
        return {"choice": [f"{answer:d}"]}
    return answer or {}
