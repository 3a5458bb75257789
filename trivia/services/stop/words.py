"""Finding and editing the categories and their lists of valid answers."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils.translation import gettext_noop

from trivia.models import Submission, Suggestion, ValidAnswer, WordCategory
from trivia.models.prepared import insert_rows
from trivia.rules import stop as rules
from trivia.rules.errors import BadInput
from trivia.rules.text import has_control_characters, normalized
from trivia.services import content_languages
from trivia.services.stop.playable import examples

STARTER_CATEGORIES = ("Animal", "Country", "Food", "City", "Occupation", "Sport")


class Answer(NamedTuple):
    # The first name is the main one, and the others are synonyms.
    names: Sequence[str]
    is_well_known: bool = False


def _find_category(name: str) -> WordCategory | None:
    return find_categories([name])[0]


def category_for_import(name: str, language: str) -> WordCategory | None:
    """French "Sports" is a new category, and not the plural of English "Sport"."""
    found = _find_category(name)
    is_foreign = found and language and found.language not in {"", language}
    return None if found and is_foreign and rules.key(found.name) != rules.key(name) else found


def find_categories(names: Sequence[str]) -> list[WordCategory | None]:
    """Find categories by name, ignoring case and the difference between singular and plural."""
    by_key = {rules.key(each.name): each for each in WordCategory.objects.all()}

    def find(name: str) -> WordCategory | None:
        alike = (each for each in by_key.values() if rules.is_same_word(each.name, name))
        return by_key.get(rules.key(name)) or next(alike, None)

    found = {name: find(name) for name in set(names)}
    return [found[name] for name in names]


def entry(
    word: str, key: str, main_key: str, answers: Mapping[str, ValidAnswer], language: str
) -> rules.Entry:
    """The entry for a typed word that matched `key`. `answers` are the list's, by key."""
    names = frozenset(each.key for each in answers.values() if each.main_key == main_key)
    return rules.Entry(
        word, key, main_key, answers[key].text if key in answers else "", names, language
    )


def category_named(name: str, language: str = "") -> WordCategory:
    """Return the category with this name, creating it if it does not exist."""
    return _find_category(name) or save_category(WordCategory(name=name, language=language))


@transaction.atomic
def save_category(category: WordCategory) -> WordCategory:
    examples.mark_changed()
    category.save()
    return category


@transaction.atomic
def remove_category(category: WordCategory) -> bool:
    """Delete a category and its answers, or deactivate it and return False if scores use it."""
    examples.mark_changed()
    paid = Suggestion.objects.filter(category=category, status=Suggestion.Status.APPROVED)
    if Submission.objects.filter(category=category).exists() or paid.exists():
        WordCategory.objects.filter(pk=category.pk).update(is_active=False)
        return False
    WordCategory.objects.filter(pk=category.pk).delete()
    return True


def check_word(word: str) -> str:
    word = normalized(word)
    if len(word) > rules.MAX_WORD:
        raise BadInput(
            gettext_noop("A word can have at most %(limit)d characters."), limit=rules.MAX_WORD
        )
    if has_control_characters(word):
        raise BadInput(gettext_noop("A word cannot contain control or invisible characters."))
    if not any(map(str.isalpha, rules.key(word))):
        raise BadInput(gettext_noop("A word needs at least one letter."))
    return word


def _plurals(key: str, language: str) -> list[str]:
    guesses = [key + "s", key + "es", key[:-2] + "ves", key[:-2] + "en"]
    guesses += [key[:-1] + "ies", key[:-1] + "ves", key + "x"]
    return [plural for plural in guesses if key in rules.forms(plural, language)]


@transaction.atomic
def add(category: WordCategory, answers: Iterable[Answer], *, as_listed: bool = False) -> int:
    """Store the spellings that the category lacks, and return how many answers gained any.

    The plural of a listed word is accepted anyway, so it is skipped unless `as_listed` is set.
    """
    # This write takes a lock, so it comes first to make concurrent imports run one at a time.
    examples.mark_changed()
    main_keys = dict(category.answers.values_list("key", "main_key"))
    if not as_listed:  # Shorter words go first, so that a singular is stored before its plural.
        answers = sorted(answers, key=lambda answer: len(rules.key(answer.names[0])))
    rows: list[tuple[int, str, str, str, bool]] = []
    added, language = 0, category.language
    for names, is_well_known in answers:
        spellings = [
            [rules.key(name)] if as_listed else rules.forms(name, language) for name in names
        ]
        first, before = spellings[0][0], len(rows)
        related = [key for keys in spellings for key in keys]
        if not as_listed and first not in main_keys:
            related += _plurals(first, language)
        # If any name is listed already, the new names become synonyms of that answer.
        main_key = next((main_keys[key] for key in related if key in main_keys), first)
        for name, keys in zip(names, spellings, strict=True):
            if (key := keys[0]) and main_keys.keys().isdisjoint(keys):
                main_keys[key] = main_key
                rows.append((category.pk, name, key, main_key, is_well_known and key == first))
        added += len(rows) > before
    insert_rows(ValidAnswer, ("category", "text", "key", "main_key", "is_well_known"), rows)
    return added


def check_is_new(answer: ValidAnswer) -> None:
    forms = rules.forms(answer.text, answer.category.language)
    others = ValidAnswer.objects.filter(category=answer.category_id).exclude(pk=answer.pk)
    if forms[0] != answer.key and (same := others.filter(key__in=forms).first()):
        raise BadInput(
            gettext_noop("“%(word)s” is accepted there already, as “%(listed)s”."),
            word=answer.text,
            listed=same.text,
        )


@transaction.atomic
def save(answer: ValidAnswer, *, other_name_for: ValidAnswer | None = None) -> None:
    examples.mark_changed()
    check_is_new(answer)
    old_key, was_main = answer.key, answer.pk and answer.key == answer.main_key
    answer.key = rules.key(answer.text)
    is_own = other_name_for is None or other_name_for.main_key == old_key
    answer.main_key = other_name_for.main_key if other_name_for and not is_own else answer.key
    answer.save()
    if was_main and answer.main_key != old_key:
        _regroup(answer.category_id, old_key, answer.main_key)


@transaction.atomic
def delete(answers: QuerySet[ValidAnswer]) -> int:
    """Delete the names. When an answer loses its main name, its next name becomes the main one."""
    examples.mark_changed()
    mains = set(answers.filter(key=F("main_key")).values_list("category", "key"))
    count = answers.delete()[0]
    others = ValidAnswer.objects.filter(category__in={category for category, _ in mains})
    others = others.exclude(key=F("main_key")).order_by("pk")
    for category, main_key, key in list(others.values_list("category", "main_key", "key")):
        if (category, main_key) in mains:
            mains.remove((category, main_key))
            _regroup(category, main_key, key)
    return count


def _regroup(category_id: int, old_key: str, new_key: str) -> None:
    """Change an answer's main key. Played words change too, so its bonus is not earned twice."""
    for model in (ValidAnswer, Submission):
        model.objects.filter(category=category_id, main_key=old_key).update(main_key=new_key)


def load_starter() -> None:
    """Load the starter lists. "|" separates an answer's names, and "*" marks a well-known one."""
    for name in STARTER_CATEGORIES:
        path = settings.TRIVIA_FIXTURES_DIR / "stop" / f"{name.lower()}.txt"
        lines = path.read_text(encoding="utf-8").splitlines()
        answers = (Answer(line.removeprefix("*").split("|"), line[:1] == "*") for line in lines)
        add(category_named(name, content_languages.ENGLISH), answers, as_listed=True)
