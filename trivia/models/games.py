import secrets
from datetime import datetime
from typing import Self, TypeVar

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from trivia.games import GAMES, TIMED, GameType
from trivia.models.players import User
from trivia.models.questions import Difficulty
from trivia.rules import nicknames

AnyGame = TypeVar("AnyGame", bound="Game")


def new_key() -> str:
    return secrets.token_urlsafe(16)


class GameQuerySet(models.QuerySet[AnyGame]):
    def unfinished(self) -> Self:
        return self.filter(finished_at=None)

    def finished(self) -> Self:
        return self.exclude(finished_at=None)

    def newest_first(self) -> Self:
        return self.order_by("-id")

    def awaiting_reminder(self, idle_since: datetime) -> Self:
        """Unfinished games idle since `idle_since`, with no reminder since their last move."""
        return self.unfinished().filter(
            models.Q(reminded_at=None) | models.Q(reminded_at__lt=models.F("moved_at")),
            moved_at__lte=idle_since,
        )


class Game(models.Model):
    """The fields that all games share. Each game's model extends this, and a move locks its row."""

    key = models.CharField(_("key"), max_length=22, unique=True, default=new_key, editable=False)
    kind = models.CharField(_("kind"), max_length=20)
    user = models.ForeignKey(
        User, models.CASCADE, related_name="games", db_index=False, verbose_name=_("player")
    )
    # Friends know a guest by this name. Each game has its own, because people share devices.
    nickname = models.CharField(_("nickname"), max_length=nicknames.MAX_STORED, blank=True)
    # What lists of games show beside the game's name, such as its category.
    topic = models.CharField(_("topic"), max_length=200, blank=True)
    started_at = models.DateTimeField(_("started"), default=timezone.now)
    moved_at = models.DateTimeField(_("last move"), default=timezone.now)
    finished_at = models.DateTimeField(_("finished"), null=True, blank=True)
    # The deadline is set while a clock runs. Once it passes, the game's `time_out` hook is called.
    deadline = models.DateTimeField(null=True, blank=True)
    # Until this time, the player may see neither the score nor which answers were right.
    sealed_until = models.DateTimeField(null=True, blank=True)
    score = models.IntegerField(_("score"), default=0)
    reminded_at = models.DateTimeField(_("reminded"), null=True, blank=True)

    objects = GameQuerySet.as_manager()

    class Meta:
        verbose_name = _("game")
        verbose_name_plural = _("games")
        indexes = (
            models.Index(
                fields=["deadline"], condition=models.Q(deadline__isnull=False), name="game_clocks"
            ),
            models.Index(fields=["user", "-id"], name="game_history"),
            models.Index(
                fields=["user", "-id"], condition=models.Q(finished_at=None), name="game_unfinished"
            ),
        )

    def __str__(self) -> str:
        return f"{self.type.title} {self.key}"

    def get_absolute_url(self) -> str:
        return reverse(self.type.game_url_name, args=[self.key])

    @property
    def shown_topic(self) -> str:
        """A timed quiz's topic ends in its difficulty, which is stored in English."""
        category, dot, last = self.topic.rpartition(" · ")
        if self.kind == TIMED.kind and last.lower() in Difficulty.values:
            return f"{category}{dot}{Difficulty(last.lower()).label}"
        return self.topic

    @property
    def type(self) -> GameType:
        return GAMES[self.kind]

    @property
    def player_name(self) -> str:
        return self.nickname or str(self.user)

    @property
    def game_over(self) -> bool:
        return self.finished_at is not None

    @property
    def is_sealed(self) -> bool:
        return self.sealed_until is not None and timezone.now() < self.sealed_until
