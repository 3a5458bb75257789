"""A participant's own link to their result in an assignment.

The result is read from the report's rows, so the link outlives the session and the guest.
"""

from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext_noop

from trivia.models import Seat, Turn
from trivia.rules import nicknames
from trivia.rules.errors import NotFound
from trivia.services.sittings import totals


def signature(seat: Seat) -> str:
    # The id alone will not do, because restoring a backup can give it to another participant.
    identity = repr((seat.sitting.key, seat.pk, seat.nickname_key or nicknames.key(seat.nickname)))
    return salted_hmac("trivia.result", identity, algorithm="sha256").hexdigest()[:32]


def find(seat_id: int, given_signature: str) -> Seat:
    seats = Seat.objects.filter(sitting__assignment__isnull=False, sitting__owner__isnull=False)
    seat = seats.select_related("sitting__assignment").filter(pk=seat_id).first()
    if seat is None or not constant_time_compare(given_signature, signature(seat)):
        raise NotFound(gettext_noop("This result is gone, or its link is cut short."))
    return seat


def turns_of(seat: Seat) -> list[Turn]:
    """Return the seat's answers as unsaved turns, which is the form that result pages show."""
    listed = {each.round: each for each in seat.sitting.question_list.questions.all()}
    # The ids give the order of asking, which differs from the rounds' in a shuffled attempt.
    answers = totals.scored(seat.sitting, [seat.pk]).order_by("pk")
    return [
        Turn(
            round=number,
            shown=listed[answer.round].shown,
            response=answer.response,
            credit=answer.final_credit,
            is_correct=answer.final_credit == 1,
            points=answer.final_points,
        )
        for number, answer in enumerate(answers, start=1)
    ]
