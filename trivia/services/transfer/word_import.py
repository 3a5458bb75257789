"""Loading a list of words into a category of Stop! or Hangman."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from django.db import transaction
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from trivia.formats import word_lists
from trivia.formats.text import decoding
from trivia.models import Difficulty, HangmanWord, WordCategory
from trivia.rules import hangman as hangman_rules
from trivia.rules.errors import BadInput
from trivia.rules.questions import MAX_CATEGORY
from trivia.rules.text import has_control_characters, squeeze
from trivia.services import content_languages
from trivia.services.hangman import words as hangman_words
from trivia.services.stop import playable
from trivia.services.stop import words as stop_words
from trivia.services.transfer import importing
from trivia.wording import wording

Word = TypeVar("Word")

_SEVERAL_WORDS = gettext_noop("That looks like several words. Put one on each line.")


@dataclass
class Outcome:
    # The notes say how the list was read and what happened to the category.
    notes: list[str] = field(default_factory=list)
    # There is one problem for each skipped line.
    problems: list[str] = field(default_factory=list)
    # The warnings say what the import has done to play.
    warnings: list[str] = field(default_factory=list)
    usable: int = 0
    imported: int = 0

    @property
    def summary(self) -> str:
        return importing.summary(self.imported, self.usable - self.imported, len(self.problems))


def check_category(name: str) -> str:
    name = squeeze(name)
    if len(name) > MAX_CATEGORY or has_control_characters(name):
        raise BadInput(
            gettext_noop("A category's name has at most %(limit)d characters, all visible."),
            limit=MAX_CATEGORY,
        )
    if not any(map(str.isalnum, name)):
        raise BadInput(gettext_noop("A category's name needs at least one letter or digit."))
    return name


def into_hangman(
    source: bytes | str,
    category: str,
    *,
    difficulty: str = "",
    language: str = "",
    column: str = "",
    encoding: str = "",
) -> Outcome:
    category = hangman_words.category_named(check_category(category))
    outcome, texts = _read(source, category, column, encoding, _hangman_word)
    difficulty = difficulty or Difficulty.NORMAL
    with transaction.atomic():
        hangman_words.buckets.mark_changed()  # This takes the lock, as in `into_stop()`.
        stored = hangman_words.language_of(category)
        content_languages.check_import(category, stored or "", language)
        if texts and language and stored == "":
            hangman_words.set_language(category, language)
            outcome.notes += content_languages.notes_on_setting([category], language)
        outcome.imported = hangman_words.add(
            HangmanWord(text=text, category=category, difficulty=difficulty, language=language)
            for text in texts
        )
    return outcome


def into_stop(
    source: bytes | str, category: str, *, language: str = "", column: str = "", encoding: str = ""
) -> Outcome:
    name = check_category(category)
    outcome, answers = _read(source, name, column, encoding, _stop_answer)
    if not answers:
        return outcome
    with transaction.atomic():
        # This write takes a lock, so it comes first to stop concurrent imports from both creating
        # the category.
        playable.examples.mark_changed()
        if not (stored := stop_words.category_for_import(name, language)):
            outcome.notes.append(_("Created the category “%s”.") % name)
            stored = stop_words.save_category(WordCategory(name=name, language=language))
        content_languages.check_import(stored.name, stored.language, language)
        if language and not stored.language:
            stored.language = language
            stop_words.save_category(stored)
            outcome.notes += content_languages.notes_on_setting([stored.name], language)
        outcome.imported = stop_words.add(stored, answers)
    if stored.is_active and (letters := playable.missing_letters(stored)):
        outcome.notes.append(
            _("“%(category)s” has no answer for %(letters)s, so no round draws those letters.")
            % {"category": stored, "letters": " ".join(letters)}
        )
    if stored.is_active and not playable.is_asked(stored):
        text = _(
            "Rounds in this language start once it has %(categories)d active categories "
            "that all have answers for the same %(letters)d letters."
        )
        limits = {"categories": playable.ENOUGH_CATEGORIES, "letters": playable.ENOUGH_LETTERS}
        outcome.notes.append(text % limits)
    outcome.warnings = stop_warnings()
    return outcome


def stop_warnings() -> list[str]:
    """Return a warning if the lists, as they now stand, let no round of Stop! start."""
    if playable.letters():
        return []
    text = _(
        "No round can start: no letter has an answer in every active category. "
        "Add answers, or change which categories are active."
    )
    return [text]


def _hangman_word(text: str) -> str:
    if "|" in text:
        raise BadInput(gettext_noop("Only Stop! takes other names after a “|”."))
    return hangman_rules.check_word(text)


def _stop_answer(text: str) -> stop_words.Answer:
    names = [name for name in text.removeprefix("*").split("|") if name.strip()] or [text]
    if any(name.count(",") > 1 or ";" in name for name in names):
        raise BadInput(_SEVERAL_WORDS)
    return stop_words.Answer([stop_words.check_word(name) for name in names], text[0] == "*")


def _read(
    source: bytes | str, category: str, column: str, encoding: str, check: Callable[[str], Word]
) -> tuple[Outcome, list[Word]]:
    from trivia.formats import sniffing  # noqa: PLC0415 (an idle site stays small)

    outcome = Outcome()
    if isinstance(source, bytes):
        sniffing.refuse_binary_files(source)
        source, encoding = decoding.decode(source, encoding)
        outcome.notes.append(_("Encoding: %s.") % encoding)
    found = word_lists.read(source, column=column, subject=category)
    if found.column:
        outcome.notes.append(_("The words are in column %d.") % found.column)
    if found.header_line:
        outcome.notes.append(_("Line %d is the header, not a word.") % found.header_line)

    words = []
    for line, text in found.entries:
        try:
            if "\t" in text:
                raise BadInput(_SEVERAL_WORDS)
            if text.count('"') % 2:
                raise BadInput(gettext_noop("A quotation mark lacks its partner."))
            if decoding.REPLACEMENT_CHARACTER in text:
                raise BadInput(gettext_noop("A character was lost to a wrong encoding."))
            words.append(check(text))
        except BadInput as refusal:
            shown = "".join(c if c.isprintable() else "\ufffd" for c in text[:41])
            outcome.problems.append(
                _("Line %(line)d, “%(word)s”: %(reason)s")
                % {
                    "line": line,
                    "word": Truncator(shown).chars(40),
                    "reason": wording(refusal),
                }
            )
    outcome.usable = len(words)
    return outcome, words
