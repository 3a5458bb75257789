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
from trivia.services.chance import rng
from trivia.services.site.caches import ProcessCache

RECENT_GAMES = 100


def _load_buckets() -> dict[tuple[str, str], list[int]]:
    ids = defaultdict(list)
    for word_id, *bucket in HangmanWord.objects.values_list("id", "category", "difficulty"):
        ids[tuple(bucket)].append(word_id)
    return dict(ids)  # type: ignore[arg-type]


# This cache holds the words' ids, grouped by category and difficulty.
buckets = ProcessCache("hangman", _load_buckets)


def categories() -> list[str]:
    return sorted({category for category, _ in buckets()}, key=fold)


def draw(count: int, category: str = "", difficulty: str = "") -> list[HangmanWord]:
    matching = [
        ids for (c, d), ids in buckets().items() if category in {"", c} and difficulty in {"", d}
    ]
    ids = drawing.draw(matching, count, [], rng)
    found = HangmanWord.objects.in_bulk(ids)
    return [found[each] for each in ids if each in found]


def pick(user: User, category: str = "", difficulty: str = "") -> HangmanWord:
    """Pick a word from a small random sample, preferring a word the player has not had lately."""
    if not (sample := draw(20, category, difficulty)):
        raise BadInput(gettext_noop("There are no words to play with those options."))
    played = HangmanGame.objects.filter(user=user).order_by("-id")
    seen = set(played.values_list("word", flat=True)[:RECENT_GAMES])
    return min(sample, key=lambda word: word.text in seen)


@transaction.atomic
def add(words: Iterable[HangmanWord]) -> int:
    """Save the validated words that are new to their category, and return how many."""
    # This write takes a lock, so it comes first to make concurrent imports run one at a time.
    buckets.mark_changed()
    known = {(c, fold(text)) for c, text in HangmanWord.objects.values_list("category", "text")}
    new = {}
    for word in words:
        if (identity := (word.category, fold(word.text))) not in known:
            new[identity] = word
            known.add(identity)
    insert(*new.values())
    return len(new)


def category_named(name: str) -> str:
    """Return the stored spelling of a category's name, or `name` itself if the category is new."""
    return next((each for each in categories() if fold(each) == fold(name)), name)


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
def save(word: HangmanWord) -> None:
    buckets.mark_changed()
    check_is_new(word)
    word.save()


@transaction.atomic
def delete(words: QuerySet[HangmanWord]) -> int:
    """Delete the words. Games are not affected, because each keeps its own copy of its word."""
    buckets.mark_changed()
    return words.delete()[0]


def load_starter() -> None:
    with (settings.TRIVIA_FIXTURES_DIR / "hangman" / "words.csv").open(encoding="utf-8") as file:
        add(HangmanWord(text=row.pop("word"), **row) for row in csv.DictReader(file))
