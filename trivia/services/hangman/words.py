"""The list of words that the site picks from for Hangman."""

import csv
from collections import defaultdict
from collections.abc import Iterable

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext_noop

from trivia.models import HangmanGame, HangmanWord, User
from trivia.models.prepared import insert
from trivia.rules import drawing
from trivia.rules.errors import BadInput
from trivia.rules.text import fold
from trivia.services import content_languages
from trivia.services.chance import rng
from trivia.services.site.caches import ProcessCache

RECENT_GAMES = 100
SAMPLE_SIZE = 20


def _load_buckets() -> dict[tuple[str, str, str], list[int]]:
    ids = defaultdict(list)
    rows = HangmanWord.objects.values_list("id", "category", "difficulty", "language")
    for word_id, *bucket in rows:
        ids[tuple(bucket)].append(word_id)
    return dict(ids)  # type: ignore[arg-type]


# This cache holds the words' ids, grouped by category, difficulty and language.
buckets = ProcessCache("hangman", _load_buckets)


def categories() -> list[str]:
    """The categories' names, with those in the page's language first."""
    is_foreign = {name: content_languages.is_foreign(code) for name, _, code in buckets()}
    return sorted(is_foreign, key=lambda name: (is_foreign[name], fold(name)))


def _piles(category: str, difficulty: str) -> list[tuple[str, list[int]]]:
    """The ids to draw from, by language. Without a category, that is one language if possible."""
    piles = [
        (code, ids)
        for (c, d, code), ids in buckets().items()
        if category in {"", c} and difficulty in {"", d}
    ]
    best = None if category else content_languages.to_draw(((c, len(ids)) for c, ids in piles), 1)
    return [pile for pile in piles if best in {None, content_languages.effective(pile[0])}]


def languages_of_game(category: str = "", difficulty: str = "") -> set[str]:
    return {code for code, _ids in _piles(category, difficulty)}


def draw(count: int, category: str = "", difficulty: str = "") -> list[HangmanWord]:
    ids = drawing.draw([ids for _code, ids in _piles(category, difficulty)], count, [], rng)
    found = HangmanWord.objects.in_bulk(ids)
    return [found[each] for each in ids if each in found]


def pick(user: User, category: str = "", difficulty: str = "") -> HangmanWord:
    """Pick a word from a small random sample, preferring a word the player has not had lately."""
    if not (sample := draw(SAMPLE_SIZE, category, difficulty)):
        raise BadInput(gettext_noop("There are no words to play with those options."))
    played = HangmanGame.objects.filter(user=user).order_by("-id")
    seen = set(played.values_list("word", flat=True)[:RECENT_GAMES])
    return min(sample, key=lambda word: word.text in seen)


@transaction.atomic
def add(words: Iterable[HangmanWord]) -> int:
    """Save the validated words that are new to their category, and return how many."""
    # This write takes a lock, so it comes first to make concurrent imports run one at a time.
    buckets.mark_changed()
    stored = HangmanWord.objects.values_list("category", "text", "language")
    known = {(c, fold(text)) for c, text, _language in stored}
    languages = {c: language for c, _text, language in stored}
    new = {}
    for word in words:
        if (identity := (word.category, fold(word.text))) not in known:
            word.language = languages.setdefault(word.category, word.language)
            new[identity] = word
            known.add(identity)
    insert(*new.values())
    return len(new)


def category_named(name: str) -> str:
    """Return the stored spelling of a category's name, or `name` itself if the category is new."""
    return next((each for each in categories() if fold(each) == fold(name)), name)


def language_of(category: str) -> str | None:
    """The category's language, or None if it has no words."""
    return HangmanWord.objects.filter(category=category).values_list("language", flat=True).first()


@transaction.atomic
def set_language(category: str, language: str) -> None:
    buckets.mark_changed()
    HangmanWord.objects.filter(category=category).update(language=language)


def check_is_new(word: HangmanWord) -> None:
    others = HangmanWord.objects.filter(category=word.category).exclude(pk=word.pk)
    for text in others.values_list("text", flat=True):
        if fold(text) == fold(word.text):
            raise BadInput(
                gettext_noop("“%(word)s” is in %(category)s already."),
                word=text,
                category=word.category,
            )


@transaction.atomic
def save(word: HangmanWord, *, sets_language: bool = False) -> None:
    """The word takes its category's language, unless it is to give the category its own."""
    buckets.mark_changed()
    check_is_new(word)
    if sets_language:
        set_language(word.category, word.language)
    elif (language := language_of(word.category)) is not None:
        word.language = language
    word.save()


@transaction.atomic
def delete(words: QuerySet[HangmanWord]) -> int:
    """Delete the words. Games are not affected, because each keeps its own copy of its word."""
    buckets.mark_changed()
    return words.delete()[0]


def load_starter() -> None:
    with (settings.TRIVIA_FIXTURES_DIR / "hangman" / "words.csv").open(encoding="utf-8") as file:
        rows, english = csv.DictReader(file), content_languages.ENGLISH
        add(HangmanWord(text=row.pop("word"), language=english, **row) for row in rows)
