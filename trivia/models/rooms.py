from dataclasses import asdict
from typing import Any, Self

from django.db import models
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils import timezone

from trivia.languages import MAX_CODE
from trivia.models.sittings import Seat, SeatAnswer, Sitting, SittingQuerySet
from trivia.rules.questions import DEFAULT_VALUE, Card
from trivia.rules.rooms import FULL_POINTS, PIN_DIGITS, Format, Phase, Window, points_for
from trivia.rules.rooms.party import EVERYTHING, MIX_POINTS


class RoomQuerySet(SittingQuerySet["Room"]):
    def with_counts(self) -> Self:
        """Annotate how many players are `seated`, are `away`, and have `answered` this question."""
        here = models.OuterRef("pk")
        seated = Seat.objects.present().filter(sitting=here)
        answered = SeatAnswer.objects.filter(
            sitting=here,
            round=models.OuterRef("round"),
            seat__nickname_key__isnull=False,
            is_unfinished=False,
        )
        return self.annotate(
            seated=_count(seated),
            away=_count(seated.filter(is_away=True)),
            answered=_count(answered),
        )


def _count(rows: models.QuerySet[Any]) -> models.Func:
    counted = rows.values("sitting").annotate(count=models.Count("*")).values("count")
    return Coalesce(models.Subquery(counted), 0)


class Room(Sitting):
    # The PIN is cleared when the room ends, so that another room can use it.
    pin = models.CharField(max_length=PIN_DIGITS, unique=True, null=True)  # noqa: DJ001
    # A copy of the PIN that is kept after the end, so that Play again
    # can use the same PIN if that is still free.
    first_pin = models.CharField(max_length=PIN_DIGITS, blank=True)
    # The key of the room to which Play again has taken the players.
    next_key = models.CharField(max_length=22, blank=True)
    # The time to answer, or None for no limit, and the seconds to read the question before that.
    seconds = models.PositiveSmallIntegerField(null=True)
    reading = models.PositiveSmallIntegerField()
    counts_speed = models.BooleanField(default=True)
    counts_values = models.BooleanField(default=False)
    format = models.CharField(max_length=8, default=Format.CLASSIC.value)
    has_jokers = models.BooleanField(default=True)
    sells_clues = models.BooleanField(default=False)
    runs_itself = models.BooleanField(default=False)
    # The game and the length that were picked under Play with friends.
    party = models.CharField(max_length=20, blank=True)
    minutes = models.PositiveSmallIntegerField(null=True)
    # Every screen is in the host's language, so that it is rendered once. Empty means English.
    language = models.CharField(max_length=MAX_CODE, blank=True)

    deals_teams = models.BooleanField(default=False)
    has_remote = models.BooleanField(default=False)
    enlarges_pictures = models.BooleanField(default=False)
    is_locked = models.BooleanField(default=False)
    generates_names = models.BooleanField(default=False)
    shows_everyone = models.BooleanField(default=False)
    # What players typed stays off the big screen, except in the round for which the host shows it.
    typed_answers_round = models.PositiveSmallIntegerField(default=0)

    phase = models.CharField(max_length=10, default=Phase.LOBBY.value)
    round = models.PositiveSmallIntegerField(default=0)
    # The last two questions' `Window`s are kept, because an answer may be stored after the next
    # question has begun.
    windows = models.JSONField(default=list)
    # In a room that runs itself, this is the `Window` of a screen that is not a question.
    screen_window = models.JSONField(null=True)
    # The version goes up with every change that a screen shows, except new seats and new answers.
    version = models.PositiveIntegerField(default=1)
    # The revision goes up instead for a change that only the host and one team or player see.
    revision = models.PositiveIntegerField(default=0)
    touched_at = models.DateTimeField(default=timezone.now)

    # In a pub quiz the host can go back a question, so `round` may be before the last one asked.
    last_asked = models.PositiveSmallIntegerField(default=0)
    section_closed_at = models.DateTimeField(null=True)
    # The ids of the teams in each tie-break. Its question is listed after the quiz's last round.
    tie_breaks = models.JSONField(default=list)

    objects = RoomQuerySet.as_manager()  # type: ignore[misc]

    def window_of(self, round: int) -> Window | None:
        return next((Window(**each) for each in self.windows if each["round"] == round), None)

    @property
    def window(self) -> Window | None:
        """The answer window of the question being asked, or None between questions."""
        return self.window_of(self.round) if Phase(self.phase).is_asking else None

    def set_window(self, window: Window) -> None:
        earlier = [each for each in self.windows if each["round"] == window.round - 1]
        self.windows = [*earlier, asdict(window)]

    @property
    def timer(self) -> Window | None:
        """The window whose end moves the room on, which is what Pause stops."""
        return Window(**self.screen_window) if self.screen_window else self.window

    def set_timer(self, window: Window) -> None:
        if Phase(self.phase).is_asking:
            self.set_window(window)
        else:
            self.screen_window = asdict(window)

    def points_for(self, card: Card, taken: float = 0, seconds: int | None = None) -> int:
        """What a perfect answer earns after `taken` of the question's `seconds`."""
        kind, usual = card.kind, MIX_POINTS if self.party == EVERYTHING else FULL_POINTS
        seconds = seconds if self.counts_speed and kind.earns_speed_points else None
        value = card.value if self.counts_values else DEFAULT_VALUE
        return points_for(taken, seconds, value, kind.own_points or usual)

    @property
    def has_teams(self) -> bool:
        return self.format != Format.CLASSIC

    @property
    def is_pub_quiz(self) -> bool:
        return self.format == Format.PUB

    @property
    def is_section_open(self) -> bool:
        return self.is_pub_quiz and self.phase in {Phase.QUESTION, Phase.SLIDE}

    @property
    def tied_teams(self) -> list[int]:
        """The ids of the teams in this round's tie-break, if it is one."""
        return self.tie_breaks[self.round - self.rounds - 1] if self.round > self.rounds else []

    @property
    def controls_url(self) -> str:
        if self.party:
            return reverse("rooms:play", args=[self.key])
        return reverse("rooms:remote" if self.has_remote else "rooms:manage", args=[self.key])

    @property
    def hides_typed_answers(self) -> bool:
        return self.typed_answers_round != self.round

    @property
    def is_paused(self) -> bool:
        return (timer := self.timer) is not None and timer.paused_at is not None

    @property
    def step(self) -> str:
        """Name the current step. The host's buttons send it, so a double click advances once."""
        return f"{self.round}-{'asking' if Phase(self.phase).is_asking else self.phase}"
