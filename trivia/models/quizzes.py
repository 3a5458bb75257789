from dataclasses import replace
from random import Random
from typing import Self

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from trivia import languages
from trivia.models.games import new_key
from trivia.models.players import User
from trivia.models.questions import WRONG_FIELDS, QuestionContent
from trivia.rules import quizzes as rules
from trivia.rules.clips import MAX_DESCRIPTION, Clip
from trivia.rules.kinds import KINDS
from trivia.rules.kinds.base import Kind
from trivia.rules.kinds.choice import Choice
from trivia.rules.questions import Card


class QuizQuerySet(models.QuerySet["Quiz"]):
    def run_by(self, user: User) -> Self:
        """The quizzes that the user owns or co-owns."""
        # A deleted account stays as a guest until `services.erasing` has erased its quizzes.
        shared = user.shared_quizzes.filter(owner__is_guest=False)
        return self.filter(models.Q(owner=user) | models.Q(pk__in=shared))


class Quiz(models.Model):
    key = models.CharField(max_length=22, unique=True, default=new_key)
    owner = models.ForeignKey(User, models.CASCADE, related_name="quizzes")
    title = models.CharField(_("title"), max_length=rules.MAX_TITLE)
    co_owners = models.ManyToManyField(User, related_name="shared_quizzes")
    folder = models.CharField(_("folder"), max_length=rules.MAX_TITLE, blank=True)
    # Whoever has the link with this key can take a copy. It is None unless the quiz is shared.
    share_key = models.CharField(max_length=22, unique=True, null=True)  # noqa: DJ001
    changed_at = models.DateTimeField(default=timezone.now)
    # The idempotency keys of the latest additions, so that a form sent twice adds once.
    tickets = models.JSONField(default=list)

    objects = QuizQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "quizzes"

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("quizzes:edit", args=[self.key])


class QuizQuestion(QuestionContent):
    """A private question. It is not in the bank's table, so no query of the bank can find it."""

    quiz = models.ForeignKey(Quiz, models.CASCADE, related_name="questions")
    position = models.IntegerField()
    kind = models.CharField(_("kind"), max_length=20, default=Choice.name)
    # The kind's own fields. A single choice uses `correct` and `wrong1` to `wrong5` instead.
    answers = models.JSONField(default=dict, blank=True)
    # Where the right answer stands among the choices in the editor. Players get them shuffled.
    correct_position = models.PositiveSmallIntegerField(default=0)
    seconds = models.PositiveSmallIntegerField(
        _("seconds"),
        null=True,
        blank=True,
        validators=[MinValueValidator(rules.MIN_SECONDS), MaxValueValidator(rules.MAX_SECONDS)],
    )
    section = models.CharField(_("section heading"), max_length=rules.MAX_TITLE, blank=True)
    picture_bytes = models.PositiveIntegerField(default=0)
    clip = models.FileField(_("clip"), blank=True)
    clip_description = models.CharField(
        _("clip description"), max_length=MAX_DESCRIPTION, blank=True
    )
    # These three are in seconds. Without an end, the clip plays to the end of its file.
    clip_start = models.FloatField(default=0)
    clip_end = models.FloatField(null=True, blank=True)
    clip_length = models.FloatField(default=0)
    clip_bytes = models.PositiveIntegerField(default=0)
    # Each edit raises this, so that a save from an out-of-date tab is noticed.
    revision = models.PositiveIntegerField(default=1)

    class Meta:
        ordering = ("position", "pk")

    @property
    def choices(self) -> list[str]:
        """The choices of a single-choice question, in the author's order."""
        return list(self.as_choice().choices)

    def as_choice(self) -> Choice:
        return Choice.of(self.correct, self.wrong_answers, self.correct_position)

    def as_kind(self) -> Kind:
        if self.kind == Choice.name:
            return self.as_choice()
        return KINDS[self.kind].from_json(self.answers)

    def as_clip(self) -> Clip | None:
        if not self.clip.name:
            return None
        return Clip(self.clip.name, self.clip_description, self.clip_start, self.clip_end)

    def deal(self, rng: Random, category: str) -> Card:
        card = super().deal(rng, category)
        return replace(card, kind=card.kind.in_language(languages.current()), clip=self.as_clip())

    def set_kind(self, kind: Kind) -> None:
        kind = kind.in_language("")
        choice = kind if isinstance(kind, Choice) else Choice(("",), 0)
        self.kind, self.answers = kind.name, {} if kind is choice else kind.to_json()
        self.correct, self.correct_position = choice.solution(), choice.answer
        wrong = iter(choice.written().wrong)
        for name in WRONG_FIELDS:
            setattr(self, name, next(wrong, ""))
