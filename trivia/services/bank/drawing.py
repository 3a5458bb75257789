"""Drawing random questions from an index of playable ids that each process caches."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from django.db.models import F, Q
from django.utils import timezone

from trivia.games import every_hook
from trivia.models import Category, ListedQuestion, Question, Turn, User
from trivia.models.prepared import Param, Prepared
from trivia.rules import drawing
from trivia.rules.bank import id_sets
from trivia.rules.questions import Card
from trivia.services import content_languages
from trivia.services.bank import met
from trivia.services.chance import rng
from trivia.services.site.caches import ProcessCache

# Once nothing is new, a draw avoids this many of the most recently played questions.
RECENT_QUESTIONS = 500
# Two daily challenges this close share no question, unless the bank runs short.
DAILY_REUSE_AFTER = timedelta(days=180)
CACHED_ID_SETS = 128

# A draw takes one category, several categories, or None for any category.
Categories = Category | Sequence[Category] | None

_playable: Prepared[Any] = Prepared(
    lambda: (
        Question.objects.playable()
        .filter(pk=Param("id"))
        .defer("category", "difficulty", "status", "author", "batch", "created_at")
        .annotate(category_name=F("category__name"))
    )
)


class Bucket(NamedTuple):
    category_id: int
    difficulty: str
    is_quick: bool
    has_picture: bool
    language: str


@dataclass(frozen=True)
class Index:
    buckets: dict[Bucket, Sequence[int]]

    @cached_property
    def categories(self) -> list[Category]:
        """The categories that have at least one playable question."""
        return list(Category.objects.filter(pk__in={bucket.category_id for bucket in self.buckets}))

    def listed(self) -> list[Category]:
        """Those categories, with the ones in the page's language first."""
        return sorted(self.categories, key=lambda each: content_languages.is_foreign(each.language))

    def named(self, name: str) -> Category | None:
        return next((each for each in self.categories if each.name == name), None)

    def for_game(
        self, category: Categories, difficulty: str, needed: int, language: str = "", **which: bool
    ) -> tuple[Bucket, ...]:
        """What a game draws from. Unless it has a category, that is one language if possible."""
        buckets = self.matching(category, difficulty, **which)
        piles = ((each.language, len(self.buckets[each])) for each in buckets)
        best = None if category else content_languages.to_draw(piles, needed, wanted=language)
        return tuple(b for b in buckets if best in {None, content_languages.effective(b.language)})

    def matching(
        self, category: Categories, difficulty: str, *, quick: bool = False, pictures: bool = True
    ) -> tuple[Bucket, ...]:
        chosen = [category] if isinstance(category, Category) else category or ()
        category_ids = {each.pk for each in chosen}
        return tuple(
            bucket
            for bucket in self.buckets
            if (not category_ids or bucket.category_id in category_ids)
            and difficulty in {"", bucket.difficulty}
            and (bucket.is_quick or not quick)
            and (pictures or not bucket.has_picture)
        )

    def count(self, category: Category | None = None, difficulty: str = "", **which: bool) -> int:
        return sum(len(self.buckets[each]) for each in self.matching(category, difficulty, **which))

    def ids(self, buckets: Iterable[Bucket]) -> list[int]:
        return [each for bucket in buckets for each in self.buckets[bucket]]

    def new_to(self, user: User, buckets: tuple[Bucket, ...]) -> int:
        """Return the questions that the player has never met, as one of `rules.bank.id_sets`."""
        return self._id_set(buckets) & ~met.questions(user)

    @cached_property
    def _id_set(self) -> Callable[[tuple[Bucket, ...]], int]:
        return lru_cache(CACHED_ID_SETS)(lambda buckets: id_sets.of(self.ids(buckets)))


def _load_index() -> Index:
    buckets: defaultdict[tuple[Any, ...], array[int]] = defaultdict(lambda: array("q"))
    playable: Any = Question.objects.playable().with_quickness()
    described = playable.annotate(has_picture=~Q(picture=""), language=F("category__language"))
    rows = described.values_list("id", *Bucket._fields)
    for row in rows.iterator():
        buckets[row[1:]].append(row[0])
    return Index({Bucket(*bucket): ids for bucket, ids in buckets.items()})


index = ProcessCache("bank", _load_index)
mark_changed = index.mark_changed


def draw(
    user: User | None,
    count: int,
    category: Categories = None,
    difficulty: str = "",
    *,
    quick: bool = False,
    pictures: bool = True,
    never: Collection[int] = (),
    avoid: Sequence[int] = (),
    needed: int = 0,
    language: str = "",
) -> list[int]:
    """Return the ids of up to `count` questions.

    Those that are new to the player come first, and then those that they have not met lately. The
    questions of today's daily challenge are drawn only when nothing else is left.

    They are in `language`, or the page's, if that has the `needed` questions: by default `count`.
    """
    bank, pictures = index(), pictures and (user is None or user.wants_pictures)
    which, needed = {"quick": quick, "pictures": pictures}, needed or count
    buckets = bank.for_game(category, difficulty, needed, language, **which)
    drawn = _draw_from(bank, buckets, user, count, never, avoid)
    if never and len(drawn) < min(count, needed):  # The rest of that language is ruled out.
        buckets = bank.matching(category, difficulty, **which)
        drawn += _draw_from(bank, buckets, user, count - len(drawn), [*never, *drawn], avoid)
    return drawn


def languages_of_game(
    category: Category | None, difficulty: str, needed: int, language: str = "", **which: bool
) -> set[str]:
    buckets = index().for_game(category, difficulty, needed, language, **which)
    return {each.language for each in buckets}


def _draw_from(
    bank: Index,
    buckets: tuple[Bucket, ...],
    user: User | None,
    count: int,
    never: Collection[int],
    avoid: Sequence[int],
) -> list[int]:
    avoid = [*never, *ListedQuestion.objects.of_day(timezone.localdate()), *avoid]
    new: list[int] = []
    if user:
        new = id_sets.sample(bank.new_to(user, buckets) & ~id_sets.of(avoid), count, rng)
        if len(new) == count:
            return new
        avoid = [*new, *avoid, *Turn.objects.questions_met_lately(user, RECENT_QUESTIONS)]
    others = drawing.draw([bank.buckets[each] for each in buckets], count - len(new), avoid, rng)
    return new + [each for each in others if each not in never and each not in new]


def draw_for_day(
    day: date, count: int, *, never: Collection[int] = (), avoid: Sequence[int] = ()
) -> list[tuple[int, Card]]:
    """Deal questions for that day's challenge, each with its id."""
    asked = ListedQuestion.objects.of_days(day - DAILY_REUSE_AFTER, day + DAILY_REUSE_AFTER)
    # Everyone gets the same questions, including the players who have switched pictures off.
    pictures = index().ids(bucket for bucket in index().buckets if bucket.has_picture)
    least_wanted_first = [*set(asked).intersection(avoid), *asked, *pictures, *avoid]
    language = content_languages.of_site()
    drawn = draw(None, count, never=never, avoid=least_wanted_first, language=language)
    return deal_all(drawn)


def count_new(user: User | None, category: Category | None, difficulty: str) -> tuple[int, int]:
    """Return how many of these questions the player has never met, and how many there are."""
    bank = index()
    buckets = bank.for_game(category, difficulty, 1, pictures=user is None or user.wants_pictures)
    total = sum(len(bank.buckets[each]) for each in buckets)
    return bank.new_to(user, buckets).bit_count() if user else total, total


def deal(question_id: int) -> Card | None:
    """Return the question as a card, or None if it has left the bank since it was drawn."""
    question = _playable.first(id=question_id)
    return question.deal(rng, question.category_name) if question else None


def deal_all(question_ids: Iterable[int]) -> list[tuple[int, Card]]:
    """Return the id and the card of each question that is still in the bank."""
    return [(each, card) for each in question_ids if (card := deal(each))]


def questions_in_play(user: User | None) -> set[int]:
    """Return the ids of the questions whose answers this player must not be shown yet."""
    in_play = set(ListedQuestion.objects.of_day(timezone.localdate()))
    if user:
        in_play.update(*(hook(user) for hook in every_hook("questions_in_play")))
    return in_play
