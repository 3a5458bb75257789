"""What a room needs from the word lists, to play Stop! together."""

from collections.abc import Mapping, Sequence

from trivia.models import Suggestion, ValidAnswer
from trivia.rules import stop as rules
from trivia.rules.kinds.stop import PARTY_TITLE, Stop
from trivia.rules.questions import Card
from trivia.rules.stop.together import COMMON_ARABIC_LETTERS, COMMON_LETTERS
from trivia.services.chance import rng
from trivia.services.stop import playable, words

CATEGORIES_IN_A_ROUND = 6
MAX_WAITING_FROM_ROOMS = 1000


def deal_for_party(count: int) -> list[tuple[None, Card]]:
    lists = playable.lists_for_round()
    names = [each.name for each in lists.categories]
    every_letter = [letter.upper()[0] for letter in lists.letters]
    common = COMMON_LETTERS + COMMON_ARABIC_LETTERS
    letters = [letter for letter in every_letter if letter in common] or every_letter
    cards = []
    for letter in rng.sample(letters, min(count, len(letters))):
        chosen = rng.sample(names, min(CATEGORIES_IN_A_ROUND, len(names)))
        kind = Stop(tuple(sorted(chosen, key=names.index)), letter)
        cards.append(Card(PARTY_TITLE, kind=kind, category=PARTY_TITLE))
    return [(None, card) for card in cards]


def look_up_words(categories: Sequence[str], texts: Sequence[str]) -> list[rules.Entry | None]:
    """Each word as its category's list knows it, or None if the site has no such category."""
    found = words.find_categories(categories)
    listed = ValidAnswer.objects.near(list(texts), filter(None, found))
    return [
        _entry(text, listed[each.pk], each.language) if each else None
        for text, each in zip(texts, found, strict=True)
    ]


def _entry(text: str, answers: Mapping[str, ValidAnswer], language: str) -> rules.Entry:
    if answer := answers.get(rules.match(text, answers, language)):
        return words.entry(text, answer.key, answer.main_key, answers, language)
    return rules.Entry(text, language=language)


def offer_words(accepted: Sequence[tuple[str, str]]) -> None:
    """Suggest each word for the category of that name. These belong to nobody, and earn nothing."""
    ours = Suggestion.objects.filter(user=None, status=Suggestion.Status.PENDING)
    places_left, new = MAX_WAITING_FROM_ROOMS - ours.count(), {}
    categories = words.find_categories([name for name, _text in accepted])
    for category, (_name, text) in zip(categories, accepted, strict=True):
        word = rules.for_listing(text, category.language if category else "")
        if category and any(map(str.isalpha, word)):
            new[category.pk, rules.key(word)] = word
    # Staff are asked about a word once, whatever they answered.
    asked = Suggestion.objects.filter(key__in=[key for _category, key in new])
    for seen in asked.values_list("category", "key"):
        new.pop(seen, None)
    rows = [Suggestion(category_id=pk, key=key, word=word) for (pk, key), word in new.items()]
    Suggestion.objects.bulk_create(rows[: max(places_left, 0)], ignore_conflicts=True)
