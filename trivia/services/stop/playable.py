"""Which categories and letters a round can ask, and example answers for them."""

from collections import defaultdict
from string import ascii_lowercase
from typing import NamedTuple

from django.db.models.functions import Left

from trivia.models import ValidAnswer, WordCategory
from trivia.rules.text import ARABIC_ALPHABET
from trivia.services import content_languages
from trivia.services.site.caches import ProcessCache

EXAMPLES_KEPT = 12
# A language with fewer categories or letters is played only if no other has enough.
ENOUGH_CATEGORIES = 3
ENOUGH_LETTERS = 5


class Lists(NamedTuple):
    """The active categories of one language, and the letters for which all have an answer."""

    categories: list[WordCategory]
    letters: list[str]

    @property
    def size(self) -> int:
        """The number of categories, but at most 1 if there are too few letters for variety."""
        count = len(self.categories)
        return count if len(self.letters) >= ENOUGH_LETTERS else min(count, len(self.letters), 1)


def _load_examples() -> dict[int, dict[str, list[str]]]:
    active = WordCategory.objects.filter(is_active=True).values_list("pk", flat=True)
    found: dict[int, dict[str, list[str]]] = {category_id: {} for category_id in active}
    answers = ValidAnswer.objects.filter(category__in=list(found)).annotate(initial=Left("key", 1))
    for is_well_known in (True, False):
        covered = {(category, letter) for category in found for letter in found[category]}
        rows = answers.filter(is_well_known=is_well_known).values_list(
            "category", "initial", "text"
        )
        for category, letter, text in rows.iterator():
            if letter.isalpha() and (category, letter) not in covered:
                kept = found[category].setdefault(letter, [])
                kept.extend([text] if len(kept) < EXAMPLES_KEPT else [])
    return found


# This cache maps each active category's id and each initial letter to a few answers. It holds
# well-known answers where there are any.
examples = ProcessCache("stop", _load_examples)


def lists_for_round(language: str = "") -> Lists:
    """What a round asks of a player in that language, or the page's. It never mixes languages."""
    initials, grouped = examples(), defaultdict(list)
    for category in WordCategory.objects.filter(pk__in=list(initials)):
        grouped[content_languages.effective(category.language)].append(category)
    lists = {
        code: Lists(group, sorted(set.intersection(*(set(initials[each.pk]) for each in group))))
        for code, group in grouped.items()
    }
    sizes = [(code, each.size) for code, each in lists.items()]
    if best := content_languages.to_draw(sizes, 1, plenty=ENOUGH_CATEGORIES, wanted=language):
        return lists[best]
    return max(lists.values(), key=lambda each: each.size, default=Lists([], []))


def letters() -> list[str]:
    return lists_for_round().letters


def languages_of_round() -> set[str]:
    return {each.language for each in lists_for_round().categories}


def is_asked(category: WordCategory) -> bool:
    """Whether the players of the category's language get it."""
    return category in lists_for_round(content_languages.effective(category.language)).categories


def missing_letters(category: WordCategory) -> list[str]:
    """Return the letters of the alphabet for which the category has no answer."""
    alphabet = ARABIC_ALPHABET if category.language == "ar" else ascii_lowercase
    initials = examples().get(category.pk)
    if initials is None:
        found = category.answers.values_list(Left("key", 1), flat=True).distinct()
        return [letter.upper() for letter in sorted(set(alphabet) - set(found))]
    return [letter.upper() for letter in alphabet if letter not in initials]
