"""Starting an attempt, and copying its answers to the report."""

from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext_noop

from trivia.games import ASSIGNMENT
from trivia.models import (
    Assignment,
    Attempt,
    Game,
    Mark,
    Member,
    Seat,
    SeatAnswer,
    TriviaGame,
    Turn,
    User,
)
from trivia.rules import nicknames
from trivia.rules.errors import NotAllowed, NotFound
from trivia.rules.questions import Verdict
from trivia.rules.quizzes import assignments as rules
from trivia.services import games
from trivia.services.chance import rng
from trivia.services.clues import attempts
from trivia.services.clues.assignments import making, rows, times
from trivia.services.sittings import locks, quotas, seats


def attempt_at(user: User, assignment: Assignment) -> Attempt | None:
    """The player's `Attempt`, whose `game` is their latest."""
    return user.attempts.filter(question_list=assignment.question_list_id).first()


@transaction.atomic
def join(user: User, key: str, now: datetime, *, nickname: str, attempt: int = 1) -> Game:
    """Return the player's latest game, after starting that `attempt` if it is their next."""
    # The assignment is locked, so that closing it cannot miss a game that is just starting.
    assignment = locks.lock(making.find(key))
    if assignment.group_id:
        raise NotAllowed(gettext_noop("This assignment is only for the members of a group."))
    return _join(assignment, user, Seat(nickname=nickname, attempt=attempt), now)


@transaction.atomic
def join_as_member(member: Member, key: str, now: datetime, *, attempt: int = 1) -> Game:
    assignment = locks.lock(making.find(key))
    same = Member.objects.select_for_update(no_key=True).filter(pk=member.pk, code=member.code)
    if (locked := same.filter(group=assignment.group_id).first()) is None:
        raise NotFound(gettext_noop("There is no such assignment."))
    if locked.player is None:
        locked.player = User.objects.create_guest()
        locked.save(update_fields=["player"])
    seat = Seat(nickname=locked.name, member=locked, attempt=attempt)
    return _join(assignment, locked.player, seat, now)


def _join(assignment: Assignment, user: User, seat: Seat, now: datetime) -> Game:
    last = None
    if latest := attempts.latest_game(user, assignment.question_list_id):
        game = times.time_out(user, latest.key, now)
        last = Seat.objects.filter(game=game.pk).first()
        if not (last and game.game_over and seat.attempt == last.attempt + 1):
            return game
    games.lock_player(user)
    _check_is_open(assignment, seat, last, now)
    quotas.check_has_free_seat(assignment)

    game = _start(assignment, user, seat, now)
    user.attempts.update_or_create(question_list=assignment.question_list, defaults={"game": game})
    seat.sitting, seat.game = assignment, game
    if last:
        seat.nickname = last.nickname
        seat.save()
    elif seat.member:
        seat.attempt, seat.nickname_key = 1, _free_key(assignment, seat.member)
        seat.save()
    else:
        seat.attempt = 1
        seats.save_as(seat, seat.nickname)
    times.schedule(assignment, now, pk=game.pk)
    rows.recount(assignment, seat)
    return game


def _check_is_open(assignment: Assignment, seat: Seat, last: Seat | None, now: datetime) -> None:
    if not assignment.has_opened(now):
        raise NotAllowed(gettext_noop("This assignment has not opened yet."))
    if assignment.is_closed(now, assignment.extension_of(seat.member_id)):
        raise NotAllowed(gettext_noop("This assignment has closed."))
    if last and last.attempt >= assignment.attempts:
        raise NotAllowed(gettext_noop("You have no attempt left."))


def _free_key(assignment: Assignment, member: Member) -> str:
    """An unused nickname key for the member. A removed member's seat may have their name."""
    key = nicknames.key(member.name)
    is_taken = assignment.seats.filter(nickname_key=key).exists()
    return f"{key[: nicknames.MAX_STORED // 2]} {member.pk}" if is_taken else key


def _start(assignment: Assignment, user: User, seat: Seat, now: datetime) -> TriviaGame:
    cards = [each.card for each in assignment.question_list.questions.order_by("round")]
    if assignment.is_shuffled or assignment.drawn:
        are_answered = [card.kind.is_answered for card in cards]
        seat.dealt_rounds = rules.deal(are_answered, assignment.drawn, assignment.is_shuffled, rng)
        cards = [cards[round - 1] for round in seat.dealt_rounds]
    seat.possible_points = sum(card.value for card in cards if card.kind.is_scored)
    return attempts.create_game(
        user,
        assignment.question_list,
        ASSIGNMENT,
        now,
        topic=assignment.title,
        rounds=len(cards),
        listed_rounds=seat.dealt_rounds,
    )


def record(game: TriviaGame, turn: Turn, verdict: Verdict) -> Verdict:
    """Copy an answer to the report. Return its verdict, with any mark of the owner's applied."""
    seat = Seat.objects.filter(game=game.pk).first()
    if seat is None:
        return verdict
    answer = SeatAnswer(sitting_id=seat.sitting_id, seat=seat, round=game.listed_round(turn.round))
    answer.set_verdict(verdict)
    answer.clues_used = turn.clues_used
    answer.save()
    marks = Mark.objects.filter(sitting=seat.sitting_id, digest=answer.digest)
    mark = marks.first() if answer.digest else None
    return verdict.marked(mark.is_accepted) if mark else verdict
