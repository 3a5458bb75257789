"""Erasing what a typed answer leaves behind: marks, others' ballots and Stop!'s suggestions."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import QuerySet

from trivia.models import SeatAnswer, Sitting, Suggestion
from trivia.rules.stop.together import Word
from trivia.services.sittings import stop_rounds


@contextmanager
def erased_with(sitting: Sitting, answers: QuerySet[SeatAnswer]) -> Iterator[None]:
    """Wrap the deletion of `answers`. Their copies go too, unless someone else gave the same."""
    given = list(answers.values_list("round", "digest"))
    before = {
        round: _unknown_words(sitting, round)
        for round in {round for round, _digest in given}
        if stop_rounds.is_stop_round(sitting, round)
    }
    yield
    for round, digest in given:
        if digest and not sitting.answers.filter(round=round, digest=digest).exists():
            sitting.marks.filter(digest=digest).delete()
    for round, words in before.items():
        gone = words.keys() - _unknown_words(sitting, round).keys()
        sitting.marks.filter(digest__in=gone).delete()
        sitting.ballots.filter(digest__in=gone).delete()
        accepted = [words[each] for each in gone if words[each].is_accepted]
        offered = [word.bare_key for word in accepted]
        Suggestion.objects.filter(user=None, key__in=offered).delete()


def _unknown_words(sitting: Sitting, round: int) -> dict[str, Word]:
    found = stop_rounds.unknown_words(sitting, round, with_removed=True)
    return {each.digest: each.word for each in found}
