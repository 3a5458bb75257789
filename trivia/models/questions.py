from random import Random
from typing import Any, Self

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models.functions import Length, Sign
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from trivia import question_html
from trivia.languages import MAX_CODE
from trivia.models.players import User
from trivia.rules import questions as rules
from trivia.rules import timed
from trivia.rules.kinds.base import Kind
from trivia.rules.kinds.choice import Choice
from trivia.rules.text import name_key, squeeze

WRONG_FIELDS = tuple(f"wrong{number}" for number in range(1, rules.MAX_WRONG + 1))


class Difficulty(models.TextChoices):
    EASY = "easy", _("Easy")
    NORMAL = "normal", _("Normal")
    HARD = "hard", _("Hard")


class CategoryQuerySet(models.QuerySet["Category"]):
    def named(self, name: str, language: str = "") -> "Category":
        """The category of that name, made if it is new."""
        defaults = {"name": squeeze(name), "language": language}
        return self.get_or_create(name_key=name_key(name), defaults=defaults)[0]


class Category(models.Model):
    name = models.CharField(_("name"), max_length=rules.MAX_CATEGORY)
    name_key = models.TextField(unique=True, editable=False)
    language = models.CharField(_("language"), max_length=MAX_CODE, blank=True)

    objects = CategoryQuerySet.as_manager()

    class Meta:
        verbose_name = _("category")
        verbose_name_plural = _("categories")
        ordering = ("name_key",)

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name_key = name_key(self.name)
        super().save(*args, **kwargs)

    def clean(self) -> None:
        if Category.objects.exclude(pk=self.pk).filter(name_key=name_key(self.name)).exists():
            raise ValidationError({"name": _("There is a category of that name already.")})


class QuestionQuerySet(models.QuerySet["Question"]):
    def playable(self) -> Self:
        return self.filter(status=Question.Status.APPROVED)

    def with_quickness(self) -> Self:
        """Adds `is_quick`: four choices, and short enough to read against the clock."""
        given = [Sign(Length(field)) for field in WRONG_FIELDS]
        measured = self.alias(wrong_count=sum(given, models.Value(0)), length=Length("text"))
        return measured.annotate(
            is_quick=models.Q(wrong_count=timed.CHOICES - 1, length__lte=timed.MAX_TEXT)
        )

    def waiting(self) -> Self:
        return self.filter(status=Question.Status.PENDING)


class QuestionContent(models.Model):
    """What a question says, in the bank or in someone's quiz."""

    text = models.TextField(_("question"), max_length=rules.MAX_TEXT)
    correct = models.CharField(_("correct answer"), max_length=rules.MAX_CHOICE)
    wrong1 = models.CharField(_("wrong answer 1"), max_length=rules.MAX_CHOICE)
    wrong2 = models.CharField(_("wrong answer 2"), max_length=rules.MAX_CHOICE, blank=True)
    wrong3 = models.CharField(_("wrong answer 3"), max_length=rules.MAX_CHOICE, blank=True)
    wrong4 = models.CharField(_("wrong answer 4"), max_length=rules.MAX_CHOICE, blank=True)
    wrong5 = models.CharField(_("wrong answer 5"), max_length=rules.MAX_CHOICE, blank=True)
    clue1 = models.CharField(_("first clue"), max_length=rules.MAX_TEXT, blank=True)
    clue2 = models.CharField(_("second clue"), max_length=rules.MAX_TEXT, blank=True)
    value = models.PositiveSmallIntegerField(
        _("value"),
        default=rules.DEFAULT_VALUE,
        validators=[MinValueValidator(1), MaxValueValidator(rules.MAX_VALUE)],
    )
    explanation = models.TextField(_("explanation"), max_length=2 * rules.MAX_TEXT, blank=True)
    picture = models.ImageField(_("picture"), blank=True)
    picture_alt = models.CharField(_("picture description"), max_length=300, blank=True)
    source = models.CharField(_("source"), max_length=300, blank=True)
    is_formatted = models.BooleanField(_("formatted text"), default=False)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return Truncator(question_html.plain(self.text, self)).chars(80)

    @property
    def wrong_answers(self) -> list[str]:
        return [answer for field in WRONG_FIELDS if (answer := getattr(self, field))]

    @property
    def site_words(self) -> tuple[str, ...]:
        return self.as_choice().site_words

    def clean(self) -> None:
        fields = ("correct", *WRONG_FIELDS)
        repeat = rules.repeated_choice([getattr(self, field) for field in fields])
        if repeat is not None:
            raise ValidationError(
                {fields[repeat]: _("This repeats another choice. The choices must all differ.")}
            )
        if self.picture and not self.picture_alt:
            raise ValidationError(
                {"picture_alt": _("Describe the picture for players who cannot see it.")}
            )

    def as_choice(self) -> Choice:
        return Choice.of(self.correct, self.wrong_answers)

    def as_kind(self) -> Kind:
        return self.as_choice()

    def deal(self, rng: Random, category: str) -> rules.Card:
        """A freshly shuffled copy to show. Passing the category's name saves a query."""
        kind = self.as_kind().dealt(rng)
        return rules.Card(
            text=self.text,
            kind=kind,
            clues=rules.fill_clues([self.clue1, self.clue2], kind.wrong_positions(), rng),
            value=self.value,
            category=category,
            explanation=self.explanation,
            picture=self.picture.name or "",
            picture_alt=self.picture_alt,
            source=self.source,
            is_formatted=self.is_formatted,
        )

    def content(self) -> dict[str, Any]:
        """The fields with which to make a copy."""
        fields = {field.name: getattr(self, field.name) for field in QuestionContent._meta.fields}
        return fields | {"picture": self.picture.name}  # Stored pictures never change.


class Question(QuestionContent):
    class Status(models.TextChoices):
        PENDING = "pending", _("Waiting")
        APPROVED = "approved", _("Approved")
        REJECTED = "rejected", _("Rejected")
        RETIRED = "retired", _("Retired")
        STAGED = "staged", _("Being imported")

    category = models.ForeignKey(
        Category, models.PROTECT, related_name="questions", verbose_name=_("category")
    )
    difficulty = models.CharField(
        _("difficulty"), max_length=6, choices=Difficulty, default=Difficulty.NORMAL
    )
    status = models.CharField(_("status"), max_length=8, choices=Status, default=Status.APPROVED)
    author = models.ForeignKey(
        User, models.SET_NULL, "questions", null=True, blank=True, verbose_name=_("author")
    )
    # While a question is staged, this names the import that it belongs to.
    batch = models.CharField(max_length=40, null=True, editable=False)  # noqa: DJ001
    created_at = models.DateTimeField(_("added"), default=timezone.now, editable=False)

    objects = QuestionQuerySet.as_manager()

    class Meta:
        verbose_name = _("question")
        verbose_name_plural = _("questions")
        indexes = (
            models.Index(fields=["status", "id"], name="question_by_status"),
            models.Index(
                fields=["batch"], condition=models.Q(batch__isnull=False), name="question_by_batch"
            ),
        )


class QuestionStats(models.Model):
    """The counts have their own table, so that counting never collides with editing."""

    question = models.OneToOneField(
        Question, models.CASCADE, primary_key=True, related_name="stats"
    )
    times_asked = models.PositiveIntegerField(default=0)
    times_correct = models.PositiveIntegerField(default=0)
    # How often each answer was given, by its wording at the time.
    picks = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"{self.times_correct}/{self.times_asked}"


class Report(models.Model):
    """A player's message that something is wrong with a question."""

    question = models.ForeignKey(
        Question, models.CASCADE, related_name="reports", verbose_name=_("question")
    )
    user = models.ForeignKey(User, models.SET_NULL, "reports", null=True, verbose_name=_("player"))
    reason = models.TextField(_("what is wrong?"), max_length=rules.MAX_TEXT)
    created_at = models.DateTimeField(_("reported"), default=timezone.now, editable=False)
    is_resolved = models.BooleanField(_("resolved"), default=False)

    class Meta:
        verbose_name = _("reported question")
        verbose_name_plural = _("reported questions")
        indexes = (models.Index(fields=["is_resolved", "id"], name="report_queue"),)
        constraints = (
            models.UniqueConstraint(
                fields=["question", "user"],
                condition=models.Q(is_resolved=False),
                name="one_open_report_per_player",
            ),
        )

    def __str__(self) -> str:
        return Truncator(self.reason).chars(80)
