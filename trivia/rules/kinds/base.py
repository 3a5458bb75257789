"""What games, reports, the editor and files may ask of a question, whatever its kind."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, fields
from fractions import Fraction
from random import Random
from typing import Any, ClassVar, NamedTuple, Self, cast

# A player's answer as it is stored: any JSON value. Only the question's kind can read it.
Response = Any
# The fields of a submitted form. The server adds DECIMAL_MARK, from the page's language.
Posted = Mapping[str, list[str]]

DECIMAL_MARK = "decimal_mark"
FULL_CREDIT = Fraction(1)
NO_CREDIT = Fraction(0)


class Bar(NamedTuple):
    """One line of the chart that shows how a group answered."""

    label: str
    times: int
    is_correct: bool


class KeyLine(NamedTuple):
    """One line of a printed key."""

    text: str
    # Where the answer stands in the kind's `shown`. It is None if the answer is not picked.
    position: int | None = None


class Written(NamedTuple):
    """A question's answers as its author writes them, in the editor or in a sheet."""

    correct: tuple[str, ...] = ()
    wrong: tuple[str, ...] = ()
    unit: str = ""
    # Those of the kind's `switches` that are on.
    switches: tuple[str, ...] = ()


class Kind(ABC):
    """The part of a question that is answered. Each kind is a frozen dataclass."""

    # This is stored with every card, so it never changes.
    name: ClassVar[str]
    # These are translated for display: its name in the editor, and what a player is told to do.
    title: ClassVar[str]
    instruction: ClassVar[str] = ""
    # The options that an author can turn on. Sheets hold these words, so they never change.
    switches: ClassVar[tuple[str, ...]] = ()
    is_answered: ClassVar[bool] = True
    is_scored: ClassVar[bool] = True
    # Players type the answer, so the owner can mark it, and it is never shown as formatted text.
    is_typed: ClassVar[bool] = False
    # One press sends the answer. Any other kind is filled in, and then sent with a button.
    is_answered_by_one_press: ClassVar[bool] = False
    # The answer is built up move by move. Such a kind extends `PlayedInMoves`.
    takes_moves: ClassVar[bool] = False
    # The rest apply only in a room. A question gets `least_seconds` even under a shorter limit.
    earns_speed_points: ClassVar[bool] = True
    least_seconds: ClassVar[int] = 0
    # Its reveal shows who played what, in place of a chart.
    has_own_reveal: ClassVar[bool] = False

    # Writing a question

    @classmethod
    @abstractmethod
    def from_written(cls, written: Written, decimal_mark: str = "") -> Self:
        """Read an author's answers, or raise `BadInput`. A file has no `decimal_mark`."""

    @abstractmethod
    def written(self) -> Written:
        """What `from_written()` needs to make this question again."""

    @abstractmethod
    def check(self) -> None:
        """Raise `BadInput` if the question cannot be played."""

    def to_json(self) -> dict[str, Any]:
        """Its fields, which are stored beside the card's own."""
        return asdict(cast(Any, self))

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        """Read its fields from a stored card."""
        stored = {
            each.name: data[each.name] for each in fields(cast(Any, cls)) if each.name in data
        }
        return cls(**{k: tuple(v) if isinstance(v, list) else v for k, v in stored.items()})

    # Asking it

    def dealt(self, rng: Random) -> Self:
        """The copy for a room or an assignment, whose order says nothing of the answer."""
        return self.shuffled(rng)

    def in_language(self, language: str) -> Self:
        """The copy for a sitting in that language, whose articles then apply to every player."""
        return self

    def shuffled(self, rng: Random) -> Self:
        """A copy for another player. It grades the same responses as this one."""
        return self

    @property
    def shown(self) -> Sequence[str]:
        """The choices or items that a player picks from, in the order of this copy."""
        return ()

    def wrong_positions(self) -> list[int]:
        """The choices that a clue may strike out."""
        return []

    @abstractmethod
    def parse(self, posted: Posted) -> Response:
        """The response that a form for this copy holds. Raises `BadInput` if there is none."""

    # Grading it

    @abstractmethod
    def grade(self, response: Response) -> Fraction | None:
        """The credit, from 0 to 1. It is None if the kind is not scored, or the owner must mark."""

    def share(self, response: Response, credit: Fraction) -> Fraction:
        """The share of the question's points that a response with this credit earns."""
        return credit

    @property
    def own_points(self) -> int | None:
        """What a perfect answer earns in a room, if the kind has its own way of scoring."""
        return None

    def marking_key(self, response: Response) -> str:
        """Typed responses with the same key count as the same answer, and are marked together."""
        return ""

    def closeness(self, response: Response) -> float:
        """From 0 to 1, how nearly a typed response is right. It is 0 unless it is a near miss."""
        return 0

    @property
    def is_contest(self) -> bool:
        """Whether, in a room, the credit goes to the `winners()` instead of by `grade()`."""
        return False

    def winners(self, responses: Sequence[Response]) -> list[Response]:
        return []

    # Showing it

    @abstractmethod
    def response_lines(self, response: Response) -> list[str]:
        """The response in words, with a line for each of its parts."""

    @abstractmethod
    def solution_lines(self) -> list[str]:
        """The right answer in words, with a line for each of its parts."""

    def key_lines(self) -> list[KeyLine]:
        """The right answer, for marking a printed sheet that shows this copy."""
        positions = {entry: at for at, entry in enumerate(self.shown)}
        return [KeyLine(line, positions.get(line)) for line in self.solution_lines()]

    def unscored(self, response: Response) -> Response:
        """The response without whatever scoring has added to it, to show before the reveal."""
        return response

    def tally(self, responses: Iterable[Response]) -> list[Bar]:
        """How often each answer was given. Typed answers are counted by `marking_key()` instead."""
        return []

    @property
    def site_words(self) -> tuple[str, ...]:
        """The site's own words in such a question. They are stored in English, and translated."""
        return ()

    def localized(self, line: str, decimal_mark: str) -> str:
        """A line of a response or of the solution, as a page in that language writes it."""
        return line

    def parts(self, line: str) -> list[str]:
        """A line, cut where it joins several of the author's texts. Each is formatted alone."""
        return [line]

    def describe(self, response: Response) -> str:
        return "; ".join(self.response_lines(response))

    def solution(self) -> str:
        return "; ".join(self.solution_lines())
