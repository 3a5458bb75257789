"""Pages for editing Hangman's words, and read-only pages for its games and scores."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from trivia.admin.shared.base import PlayRecordAdmin
from trivia.admin.shared.word_lists import ImportForm, WordListAdmin
from trivia.forms.games import LanguageField
from trivia.models import Difficulty, HangmanGame, HangmanScore, HangmanWord
from trivia.rules import hangman as rules
from trivia.services.hangman import words
from trivia.services.transfer import word_import
from trivia.wording import as_form_error


class WordForm(forms.ModelForm):
    language = LanguageField(help_text=_("A change applies to all the words of the category."))

    def clean_text(self) -> str:
        with as_form_error():
            return rules.check_word(self.cleaned_data["text"])

    def clean_category(self) -> str:
        with as_form_error():
            return words.category_named(word_import.check_category(self.cleaned_data["category"]))

    def clean(self) -> None:
        if not self.errors:
            with as_form_error():
                words.check_is_new(HangmanWord(pk=self.instance.pk, **self.cleaned_data))


class HangmanImportForm(ImportForm):
    difficulty = forms.ChoiceField(
        label=_("Difficulty"), choices=Difficulty, initial=Difficulty.NORMAL, required=False
    )
    field_order = ("category", "language", "difficulty")


@admin.register(HangmanWord)
class HangmanWordAdmin(WordListAdmin):
    form = WordForm
    import_form = HangmanImportForm
    ordering = ("category", "text")
    fields = list_display = ("text", "category", "difficulty", "language")
    list_filter = ("category", "difficulty")
    search_fields = ("text",)
    removal_note = _("Games that have these words are not affected.")

    def save_model(self, request: HttpRequest, obj: HangmanWord, form: Any, change: bool) -> None:
        words.save(obj, sets_language="language" in form.changed_data)

    def delete_words(self, rows: QuerySet[HangmanWord]) -> int:
        return words.delete(rows)

    def category_names(self) -> list[str]:
        return words.categories()

    def import_words(self, request: HttpRequest, **cleaned: Any) -> word_import.Outcome:
        return word_import.into_hangman(**cleaned)


@admin.register(HangmanGame)
class HangmanGameAdmin(PlayRecordAdmin):
    list_display = ("shown", "user", "topic", "attempts_used", "attempts", "finished_at")
    fields = (*list_display, "guessed", "is_site_word", "started_at")

    @admin.display(description=_("word"))
    def shown(self, game: HangmanGame) -> str:
        """Show the word as its player sees it, because staff may be playing the game themselves."""
        return game.gallows.shown


@admin.register(HangmanScore)
class HangmanScoreAdmin(PlayRecordAdmin):
    list_display = ("date", "user", "won", "attempts_used", "attempts", "is_ranked")
    list_filter = ("won", "is_ranked")
    fields = ("game", *list_display)
