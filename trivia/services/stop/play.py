"""Playing a round of Stop!"""

import logging
from collections.abc import Mapping
from datetime import datetime, timedelta

from django.db import transaction
from django.utils.translation import gettext_noop

from trivia.games import STOP
from trivia.models import Round, Submission, User, ValidAnswer
from trivia.models.prepared import store
from trivia.rules import stop as rules
from trivia.rules.errors import AlreadyMoved, NotAllowed
from trivia.services import games
from trivia.services.chance import rng
from trivia.services.stop import playable, scores, words

logger = logging.getLogger(__name__)


@transaction.atomic
def start(user: User, now: datetime, *, ticket: str = "") -> Round:
    round = games.prepare(Round, user, now, ticket)
    if round.pk:
        return round
    categories, letters = playable.lists_for_round()
    if not letters:
        raise NotAllowed(
            gettext_noop("No letter has an answer in every category. Ask the staff to add words.")
        )
    round.kind = STOP.kind
    round.letter = round.topic = rng.choice(letters).upper()[0]
    round.deadline = now + timedelta(seconds=rules.SECONDS + rules.GRACE_SECONDS)
    round.save()
    Submission.objects.bulk_create(
        Submission(round=round, user=user, category=category, saved_at=now)
        for category in categories
    )
    return round


def fields_of(round: Round) -> list[Submission]:
    return list(round.submissions.select_related("category").order_by("category"))


@transaction.atomic
def time_out(user: User, key: str, now: datetime) -> Round:
    """Return the round, after finishing and scoring it if its time is up."""
    round = games.find(Round, user, key, lock=True)
    if round.deadline and now > round.deadline:
        _finish(round, fields_of(round), round.deadline)
    return round


@transaction.atomic
def check(user: User, key: str, now: datetime, typed: Mapping[int, str]) -> list[Submission]:
    """Save and judge the typed words. `typed` maps a category's id to its word."""
    round = games.lock_for_move(Round, user, key)
    if round.deadline and now > round.deadline:
        raise AlreadyMoved(gettext_noop("Time is up."))
    fields = fields_of(round)
    if checks := _save(round, fields, typed, now):
        round.checks_used += checks
        if round.checks_used > rules.MAX_CHECKS:
            raise NotAllowed(
                gettext_noop("A round allows %(limit)d checks. Submit still takes your words."),
                limit=rules.MAX_CHECKS,
            )
        store(round, "checks_used")
        games.record_move(round, now)
    return fields


@transaction.atomic
def submit(user: User, key: str, now: datetime, typed: Mapping[int, str]) -> None:
    """End the round. After the deadline, only the words that were saved in time count."""
    round = time_out(user, key, now)
    if not round.game_over:
        fields = fields_of(round)
        _save(round, fields, typed, now)
        _finish(round, fields, now)


def _save(round: Round, fields: list[Submission], typed: Mapping[int, str], now: datetime) -> int:
    """Save the typed words, judge all the words again, and return how many changed."""
    changed = []
    for field in fields:
        word = rules.tidy(typed.get(field.category_id, field.word))
        # Requests can be handled out of order, so the word that arrived last wins.
        if word != field.word and now >= field.saved_at:
            field.word, field.saved_at = word, now
            changed.append(field)
    if not changed:
        return 0

    listed = ValidAnswer.objects.near([f.word for f in fields], [f.category for f in fields])
    for field in changed:
        answers = listed[field.category_id]
        answer = answers.get(rules.match(field.word, answers, field.category.language))
        field.matched_key, field.main_key = (answer.key, answer.main_key) if answer else ("", "")
        store(field, "word", "saved_at", "matched_key", "main_key")

    in_order = sorted(fields, key=lambda field: field.saved_at)
    entries = [
        words.entry(f.word, f.matched_key, f.main_key, listed[f.category_id], f.category.language)
        for f in in_order
    ]
    for field, verdict in zip(in_order, rules.judge(round.letter, entries), strict=True):
        logger.debug("Round %d, %s: %r is %s", round.pk, field.category, field.word, verdict)
        if field.verdict != verdict:
            field.verdict = verdict.value
            store(field, "verdict")
    return len(changed)


def _finish(round: Round, fields: list[Submission], now: datetime) -> None:
    user = games.lock_player(round.user)
    for field in fields:
        field.points = scores.points_for(field)
        field.example = scores.example_for(field, fields, round.letter)
        store(field, "points", "example")
    games.record_move(round, now, points=sum(field.points for field in fields), finished=True)
    scores.add(user, round.score, rounds=1)
