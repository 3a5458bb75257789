"""A typed answer is copied to marks, to other players' ballots and to Stop!'s suggestions."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import QuerySet

from trivia.models import SeatAnswer, Sitting, Suggestion
from trivia.services.sittings import stop_rounds


@contextmanager
def erased_with(sitting: Sitting, answers: QuerySet[SeatAnswer]) -> Iterator[None]:
    """The block deletes the answers. Their copies go too, unless someone else gave the same."""
    given = list(answers.values_list("round", "digest"))
    before = {
        round: stop_rounds.all_unknown_words(sitting, round)
        for round in {round for round, _digest in given}
        if stop_rounds.is_one(sitting, round)
    }
    yield
    for round, digest in given:
        if digest and not sitting.answers.filter(round=round, digest=digest).exists():
            sitting.marks.filter(digest=digest).delete()
    for round, words in before.items():
        gone = words.keys() - stop_rounds.all_unknown_words(sitting, round).keys()
        sitting.marks.filter(digest__in=gone).delete()
        sitting.ballots.filter(digest__in=gone).delete()
        accepted = [words[each] for each in gone if words[each].is_accepted]
        offered = [word.bare_key for word in accepted]
        Suggestion.objects.filter(user=None, key__in=offered).delete()
