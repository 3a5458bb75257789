"""The players' vote on the words of a Stop! round that no list knows. The room is locked."""

from collections import Counter

from django.utils.translation import gettext_noop

from trivia.models import Ballot, Mark, Room, Seat
from trivia.models.prepared import Param, Prepared, insert, store
from trivia.rules.errors import NotAllowed
from trivia.rules.rooms import Phase
from trivia.rules.stop import together
from trivia.services.sittings import stop_rounds

# These run for every vote.
_ballot = Prepared(lambda: Ballot.objects.filter(seat=Param("seat"), digest=Param("digest")))
_awaited = Prepared(
    lambda: Ballot.objects.filter(
        sitting=Param("room"), is_accepted=None, seat__nickname_key__isnull=False
    )[:1]
)


def deal(room: Room) -> None:
    """Put each word that nobody has been asked about to some of the players."""
    dealt = set(room.ballots.values_list("digest", flat=True))
    unknown = stop_rounds.unknown_words(room, room.round)
    words = {e.digest: e for e in unknown if e.word.is_waiting and e.digest not in dealt}
    voters = list(
        room.seats.present().filter(is_away=False).order_by("pk").values_list("pk", flat=True)
    )
    givers = {digest: set(filter(None, each.givers)) for digest, each in words.items()}
    insert(
        *(
            Ballot(
                sitting_id=room.pk,
                seat_id=seat_id,
                digest=each.digest,
                category=each.category,
                word=each.word.text,
            )
            for seat_id, digests in together.deal_ballots(givers, voters).items()
            for each in sorted(map(words.__getitem__, digests), key=lambda each: each.at)
        )
    )


def are_awaited(room: Room) -> bool:
    return _awaited.first(room=room.pk) is not None


def cast(room: Room, seat: Seat, digest: str, *, is_accepted: bool) -> None:
    """A player can change their vote until the votes are counted."""
    ballot = _ballot.first(seat=seat.pk, digest=digest)
    if room.phase != Phase.VOTING or ballot is None:
        raise NotAllowed(gettext_noop("Too late: the votes have been counted."))
    ballot.is_accepted = is_accepted
    store(ballot, "is_accepted")


def count(room: Room, round: int) -> None:
    """Turn the votes into marks. A word that has a mark keeps it, and any other gets one."""
    present = room.ballots.filter(seat__nickname_key__isnull=False)
    votes = Counter(present.values_list("digest", "is_accepted"))
    marks = [
        Mark(
            sitting_id=room.pk,
            round=round,
            digest=each.digest,
            is_accepted=together.wins_vote(
                votes[each.digest, True], votes[each.digest, False], len(each.givers)
            ),
        )
        for each in stop_rounds.unknown_words(room, round)
    ]
    Mark.objects.bulk_create(marks, batch_size=200, ignore_conflicts=True)
    if round == room.round:
        room.ballots.all().delete()
    stop_rounds.apply_marks(room, round)
