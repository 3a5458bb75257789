"""The registry of games, used by the pages and jobs that serve every game."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from importlib import import_module
from typing import TYPE_CHECKING, Any

from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Board:
    slug: str
    title: "StrOrPromise"
    explanation: "StrOrPromise"
    # Each column is a key of `Standing.figures` and a heading. The board is sorted by the first.
    columns: tuple[tuple[str, "StrOrPromise"], ...]
    is_daily: bool = False
    is_weekly: bool = False

    def key(self, day: date | None = None) -> str:
        """Return the value of `Standing.board`, which names its day or week, if it has one."""
        if not (self.is_daily or self.is_weekly):
            return self.slug
        day = day or timezone.localdate()
        return f"{self.slug}:{monday_of(day) if self.is_weekly else day}"


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


@dataclass(frozen=True)
class GameType:
    kind: str
    title: "StrOrPromise"
    tagline: "StrOrPromise"
    # This is the game's module name in every layer, and its URL namespace. A game's modes share it.
    module: str
    # This is the start page's URL name. "" means `<module>:start`, and None means that the game is
    # reached only by a link.
    start_page: str | None = ""
    boards: tuple[Board, ...] = ()
    # A game without points scores 1 for a win and 0 for a loss.
    has_points: bool = True
    can_be_cancelled: bool = True

    @property
    def start_url_name(self) -> str | None:
        return f"{self.module}:start" if self.start_page == "" else self.start_page

    @property
    def game_url_name(self) -> str:
        return f"{self.module}:game"

    @property
    def hooks(self) -> str:
        """The dotted path of the game's hooks module: see docs/developers/adding-a-game.md."""
        return f"trivia.services.{self.module}.hooks"

    @property
    def icon(self) -> str:
        return f"icons/{self.kind}.svg"

    def hook(self, name: str) -> Any:
        return getattr(import_module(self.hooks), name)

    def optional_hook(self, name: str) -> Any:
        return getattr(import_module(self.hooks), name, None)


HIGH_SCORES = Board(
    "high-scores",
    _("High scores"),
    _("Every point from clue trivia and the daily challenge."),
    (("score", _("Score")), ("correct", _("Correct")), ("clues", _("Clues"))),
)
THIS_WEEK = replace(
    HIGH_SCORES,
    slug="this-week",
    title=_("This week"),
    explanation=_("The high scores since Monday, when everyone starts again from nothing."),
    is_weekly=True,
)
RANKINGS = Board(
    "rankings",
    _("Rankings"),
    _("10 × score × share correct, less the clues used."),
    (("rating", _("Rating")), ("score", _("Score")), ("clues", _("Clues"))),
)

CLUES = GameType(
    kind="clues",
    title=_("Clue trivia"),
    tagline=_("Five points if you know it. Stuck? Buy a clue."),
    module="clues",
    boards=(HIGH_SCORES, THIS_WEEK, RANKINGS),
)

TIMED_BOARDS = {
    difficulty: Board(
        f"timed-{difficulty}",
        title,
        _("Each player’s best game at this difficulty."),
        (("score", _("Score")), ("correct", _("Correct"))),
    )
    for difficulty, title in (("easy", _("Easy")), ("normal", _("Normal")), ("hard", _("Hard")))
}
TIMED = GameType(
    kind="timed",
    title=_("Timed quiz"),
    tagline=_("Ten questions, 15 seconds each. One slip and you’re out."),
    module="timed",
    boards=tuple(TIMED_BOARDS.values()),
)

TODAY = Board(
    "daily",
    _("Today"),
    _("Everyone who has finished today’s ten questions."),
    (("score", _("Score")), ("correct", _("Correct")), ("streak", _("Streak"))),
    is_daily=True,
)
DAILY = replace(
    CLUES,
    kind="daily",
    title=_("Daily challenge"),
    tagline=_("The same ten for everyone. One try a day."),
    start_page="daily",
    boards=(TODAY,),
)
PAST_DAILY = replace(
    CLUES,
    kind="past_daily",
    title=_("Past challenge"),
    tagline=_("Catch up on a day that you missed. One try each, unranked."),
    start_page=None,
    boards=(),
)
REVIEW = replace(
    CLUES,
    kind="review",
    title=_("Review"),
    tagline=_("The ones that got away, back until you know them."),
    start_page="review",
    boards=(),
)
CHALLENGE = replace(
    CLUES,
    kind="challenge",
    title=_("Friend’s challenge"),
    tagline=_("Play the same questions, then compare."),
    start_page=None,
    boards=(),
)
ASSIGNMENT = replace(
    CLUES,
    kind="assignment",
    title=_("Assignment"),
    tagline=_("Answer at your own pace."),
    start_page=None,
    boards=(),
    can_be_cancelled=False,
)

HANGMAN_HIGH_SCORES = Board(
    "hangman-high-scores",
    _("High scores"),
    _("Each player’s best game on a word that the site picked, with at most six attempts."),
    (("won", pgettext_lazy("this game", "Won")), ("used", _("Attempts used"))),
)
HANGMAN_RANKINGS = Board(
    "hangman-rankings",
    _("Rankings"),
    _("The share of games won, then fewer games. Site words with at most six attempts count."),
    (("percent", _("% won")), ("won", _("Won")), ("played", _("Played"))),
)
HANGMAN = GameType(
    kind="hangman",
    title=_("Hangman"),
    tagline=_("Find the word, one letter at a time."),
    module="hangman",
    boards=(HANGMAN_HIGH_SCORES, HANGMAN_RANKINGS),
    has_points=False,
)

STOP_SCORES = Board(
    "stop",
    _("High scores"),
    _("Every point from every round, and from approved suggestions."),
    (("score", _("Score")), ("rounds", _("Rounds"))),
)
STOP = GameType(
    kind="stop",
    title=_("Stop!"),
    tagline=_("One letter, one minute, a word for every category."),
    module="stop",
    boards=(STOP_SCORES,),
)

PRICE_SCORES = Board(
    "price",
    _("Best games"),
    _("Each player’s best game."),
    (("score", _("Score")), ("wrong", _("Wrong guesses"))),
)
PRICE = GameType(
    kind="price",
    title=_("Guess the price"),
    tagline=_("What does it really cost? Build the price, digit by digit."),
    module="price",
    boards=(PRICE_SCORES,),
)

GAMES = {
    game.kind: game
    for game in (
        *(CLUES, TIMED, DAILY, PAST_DAILY, REVIEW, CHALLENGE, ASSIGNMENT),
        *(HANGMAN, STOP, PRICE),
    )
}
GAME_MODULES = tuple(dict.fromkeys(game.module for game in GAMES.values()))


def every_hook(name: str) -> list[Any]:
    """Return every game's hook of this name. A hook that several modes share is listed once."""
    hooks = {game.hooks: game.optional_hook(name) for game in GAMES.values()}
    return [hook for hook in hooks.values() if hook]
