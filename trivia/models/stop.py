from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from trivia.languages import MAX_CODE
from trivia.models.games import Game
from trivia.models.players import User
from trivia.rules import stop as rules
from trivia.rules.questions import MAX_CATEGORY
from trivia.rules.stop import Verdict


class WordCategory(models.Model):
    name = models.CharField(_("name"), max_length=MAX_CATEGORY, unique=True)
    language = models.CharField(_("language"), max_length=MAX_CODE, blank=True)
    is_active = models.BooleanField(_("active"), default=True, help_text=_("Asked in new rounds."))

    class Meta:
        verbose_name = _("Stop! category")
        verbose_name_plural = _("Stop! categories")
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        others = WordCategory.objects.exclude(pk=self.pk)
        if rules.key(self.name) in {rules.key(other.name) for other in others}:
            raise ValidationError({"name": _("There is a category of that name already.")})


class ValidAnswerQuerySet(models.QuerySet["ValidAnswer"]):
    def matching(self, category: WordCategory, word: str) -> "ValidAnswer | None":
        """Find a word in one indexed query, preferring the singular if both forms are listed."""
        found = self.near([word], [category])[category.pk]
        return found.get(rules.match(word, found, category.language))

    def near(
        self, words: list[str], categories: Iterable[WordCategory]
    ) -> dict[int, dict[str, "ValidAnswer"]]:
        """Return the answers that any of the words could be, by category and then by key."""
        languages = {each.pk: each.language for each in categories}
        found: dict[int, dict[str, ValidAnswer]] = {each: {} for each in languages}
        keys = {
            key
            for language in set(languages.values())
            for word in words
            for key in rules.keys_to_try(word, language)
        }
        for answer in self.filter(category__in=list(found), key__in=keys):
            found[answer.category_id][answer.key] = answer
        return found


class ValidAnswer(models.Model):
    """One spelling of an answer."""

    category = models.ForeignKey(
        WordCategory, models.CASCADE, "answers", db_index=False, verbose_name=_("category")
    )
    text = models.CharField(_("word"), max_length=rules.MAX_WORD)
    key = models.TextField(editable=False)
    # All spellings of one answer share the key of its main name.
    main_key = models.TextField(editable=False)
    is_well_known = models.BooleanField(
        _("well known"), default=False, help_text=_("Preferred as an example after a miss.")
    )

    objects = ValidAnswerQuerySet.as_manager()

    class Meta:
        verbose_name = _("Stop! answer")
        verbose_name_plural = _("Stop! answers")
        constraints = (models.UniqueConstraint(fields=["category", "key"], name="one_spelling"),)

    def __str__(self) -> str:
        return self.text


class Round(Game):
    letter = models.CharField(_("letter"), max_length=1)
    checks_used = models.PositiveSmallIntegerField(_("checks used"), default=0)

    class Meta:
        verbose_name = _("Stop! round")
        verbose_name_plural = _("Stop! rounds")


class Submission(models.Model):
    """A round's field for one category. Its points are settled when the round is scored."""

    round = models.ForeignKey(
        Round, models.CASCADE, "submissions", db_index=False, verbose_name=_("round")
    )
    user = models.ForeignKey(User, models.CASCADE, "+", db_index=False, verbose_name=_("player"))
    category = models.ForeignKey(WordCategory, models.PROTECT, "+", verbose_name=_("category"))
    word = models.CharField(_("word"), max_length=rules.MAX_WORD, blank=True)
    saved_at = models.DateTimeField()
    # These keys are copied from the matching `ValidAnswer`, and are empty if there was no match.
    matched_key = models.TextField(blank=True)
    main_key = models.TextField(blank=True)
    verdict = models.CharField(_("verdict"), max_length=12, default=Verdict.EMPTY.value)
    is_overruled = models.BooleanField(_("overruled"), default=False)
    points = models.PositiveSmallIntegerField(_("points"), default=0)
    # After a miss, the player is shown this answer, which would have counted.
    example = models.CharField(max_length=rules.MAX_WORD, blank=True)

    class Meta:
        verbose_name = _("Stop! submission")
        verbose_name_plural = _("Stop! submissions")
        constraints = (models.UniqueConstraint(fields=["round", "category"], name="one_field"),)
        indexes = (models.Index(fields=["user", "category", "main_key"], name="words_played"),)

    def __str__(self) -> str:
        return self.word

    @property
    def is_valid(self) -> bool:
        return self.verdict == Verdict.VALID

    @property
    def is_unique(self) -> bool:
        return self.points > rules.VALID_POINTS

    @property
    def message(self) -> str:
        if self.is_overruled:
            return gettext("Valid, say staff") if self.is_valid else gettext("Not valid, say staff")
        match Verdict(self.verdict):
            case Verdict.VALID:
                return gettext("Valid")
            case Verdict.WRONG_LETTER:
                return gettext("Doesn't start with the letter %s") % self.round.letter
            case Verdict.UNKNOWN:
                return gettext("That is not known in this category")
            case Verdict.DUPLICATE:
                return gettext("A duplicate: already used in this round")
            case Verdict.EMPTY:
                return gettext("Empty")


class Suggestion(models.Model):
    class Status(models.TextChoices):
        PENDING = "pending", _("Waiting")
        APPROVED = "approved", _("Approved")
        REJECTED = "rejected", _("Rejected")

    user = models.ForeignKey(
        User, models.SET_NULL, "suggestions", null=True, verbose_name=_("player")
    )
    category = models.ForeignKey(WordCategory, models.CASCADE, "+", verbose_name=_("category"))
    word = models.CharField(_("word"), max_length=rules.MAX_WORD)
    key = models.TextField(editable=False)
    status = models.CharField(_("status"), max_length=8, choices=Status, default=Status.PENDING)
    feedback = models.CharField(_("feedback"), max_length=300, blank=True)
    created_at = models.DateTimeField(_("suggested"), default=timezone.now, editable=False)

    class Meta:
        verbose_name = _("Stop! suggestion")
        verbose_name_plural = _("Stop! suggestions")
        constraints = (
            models.UniqueConstraint(
                fields=["category", "key"], condition=models.Q(status="pending"), name="waits_once"
            ),
        )

    def __str__(self) -> str:
        return self.word


class StopScore(models.Model):
    """The sum of one player's rounds and approved suggestions."""

    user = models.OneToOneField(
        User, models.CASCADE, primary_key=True, related_name="stop_score", verbose_name=_("player")
    )
    score = models.IntegerField(_("score"), default=0)
    rounds = models.PositiveIntegerField(_("rounds"), default=0)

    class Meta:
        verbose_name = _("Stop! score")
        verbose_name_plural = _("Stop! scores")

    def __str__(self) -> str:
        return f"{self.user}: {self.score}"
