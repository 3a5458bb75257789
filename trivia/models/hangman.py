from typing import Self

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from trivia.languages import MAX_CODE
from trivia.models.games import Game, new_key
from trivia.models.players import User
from trivia.models.questions import Difficulty
from trivia.rules import hangman as rules
from trivia.rules import nicknames
from trivia.rules.questions import MAX_CATEGORY
from trivia.wording import as_form_error


def validate_word(word: str) -> None:
    with as_form_error():
        rules.check_word(word)


class HangmanWord(models.Model):
    text = models.CharField(_("word"), max_length=rules.MAX_WORD, validators=[validate_word])
    category = models.CharField(_("category"), max_length=MAX_CATEGORY)
    # All the words of a category have the same language.
    language = models.CharField(_("language"), max_length=MAX_CODE, blank=True)
    difficulty = models.CharField(
        _("difficulty"), max_length=6, choices=Difficulty, default=Difficulty.NORMAL
    )

    class Meta:
        verbose_name = _("Hangman word")
        verbose_name_plural = _("Hangman words")
        constraints = (
            models.UniqueConstraint(fields=["category", "text"], name="one_word_per_category"),
        )

    def __str__(self) -> str:
        return self.text


class HangmanPuzzle(models.Model):
    """A word that a player has set for friends."""

    key = models.CharField(max_length=22, unique=True, default=new_key)
    author = models.ForeignKey(User, models.CASCADE, related_name="puzzles")
    # Friends know the author by this name, if the author was a guest and gave one.
    nickname = models.CharField(max_length=nicknames.MAX_STORED, blank=True)
    word = models.CharField(max_length=rules.MAX_WORD)
    hint = models.CharField(max_length=MAX_CATEGORY, blank=True)
    attempts = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return self.key

    def get_absolute_url(self) -> str:
        return reverse("hangman:puzzle", args=[self.key])

    @property
    def blanks(self) -> str:
        """The word as friends first see it. Its author sees no more, as they may be watching."""
        return rules.Gallows(self.word, self.attempts, "").shown


class HangmanGame(Game):
    word = models.CharField(_("word"), max_length=rules.MAX_WORD)
    attempts = models.PositiveSmallIntegerField(_("attempts"))
    # The guesses, kept in order, are the game's whole history.
    guessed = models.TextField(_("guesses"), blank=True)
    attempts_used = models.PositiveSmallIntegerField(_("attempts used"), default=0)
    # This is off in games from release 0.1.0, whose guesses would otherwise change their outcome.
    pairs_final_letters = models.BooleanField(default=True, editable=False)
    is_site_word = models.BooleanField(_("word picked by the site"), default=False)
    puzzle = models.ForeignKey(HangmanPuzzle, models.SET_NULL, "games", null=True, blank=True)

    class Meta:
        verbose_name = _("Hangman game")
        verbose_name_plural = _("Hangman games")

    @property
    def gallows(self) -> rules.Gallows:
        return rules.Gallows(self.word, self.attempts, self.guessed, self.pairs_final_letters)

    @property
    def is_handed_over(self) -> bool:
        """Whether a friend plays this on the device of the player who set the word."""
        return self.puzzle is not None and self.puzzle.author_id == self.user_id


class HangmanScoreQuerySet(models.QuerySet["HangmanScore"]):
    def public(self) -> Self:
        """Leave out guests, deactivated players and those who stay off the leaderboards."""
        shown = self.filter(
            user__is_guest=False, user__is_active=True, user__wants_leaderboards=True
        )
        return shown.select_related("user")

    def best_first(self) -> Self:
        return self.order_by("-rank", "pk")


class HangmanScore(models.Model):
    game = models.OneToOneField(
        HangmanGame, models.CASCADE, related_name="result", verbose_name=_("game")
    )
    user = models.ForeignKey(User, models.CASCADE, "hangman_scores", verbose_name=_("player"))
    date = models.DateTimeField(_("date"))
    won = models.BooleanField(_("won"))
    attempts_used = models.PositiveSmallIntegerField(_("attempts used"))
    attempts = models.PositiveSmallIntegerField(_("attempts"))
    # A game is ranked if the site picked the word and the game had at most the default attempts.
    is_ranked = models.BooleanField(_("on the site's leaderboards"))
    # The rank is a sort key from `rules.hangman.game_rank`.
    rank = models.BigIntegerField()

    objects = HangmanScoreQuerySet.as_manager()

    class Meta:
        verbose_name = _("Hangman score")
        verbose_name_plural = _("Hangman scores")
        indexes = (models.Index(fields=["-rank", "id"], name="hangman_best"),)

    def __str__(self) -> str:
        return f"{self.user}: {self.attempts_used}/{self.attempts}"
