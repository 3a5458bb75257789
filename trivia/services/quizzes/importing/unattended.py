"""Importing a file into a quiz with no preview, where nobody can settle a doubtful match."""

from dataclasses import dataclass, field
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext_noop

from trivia.formats.messages import Message, first_few, listed
from trivia.formats.records import Reading, excerpt
from trivia.models import User
from trivia.rules.errors import BadInput
from trivia.rules.quizzes import MAX_TITLE
from trivia.rules.text import name_key, squeeze
from trivia.services import games
from trivia.services.quizzes import importing, library
from trivia.services.quizzes.importing import Action, Step
from trivia.services.transfer.importing import Outcome


@dataclass
class Report:
    outcome: Outcome
    is_new: bool = False
    # The file's questions that are a changed version of one in the quiz, or resemble one.
    differing: list[Step] = field(default_factory=list)


@transaction.atomic
def import_reading(
    reading: Reading,
    owner: User,
    title: str,
    now: datetime,
    *,
    update: bool = False,
    strict: bool = False,
    dry_run: bool = False,
) -> Report:
    """Add what the quiz lacks, and make the quiz if the owner has none with that title."""
    if not name_key(title) or len(squeeze(title)) > MAX_TITLE:
        raise BadInput(
            gettext_noop("A quiz’s title has 1 to %(limit)d characters."), limit=MAX_TITLE
        )
    games.lock_player(owner)
    found = library.titled(owner, title)
    is_refused = strict and bool(reading.skipped or reading.warnings)
    outcome = Outcome(skipped=list(reading.skipped), is_refused=is_refused)
    if outcome.is_refused or not reading.records:
        return Report(outcome)
    quiz = found or library.create(owner, title=squeeze(title))
    plan = importing.plan(quiz, reading.records)
    _refuse_doubts([step for step in plan.steps if step.default is None])
    changed = [step.number for step in plan.steps if step.default == Action.UPDATE]
    done = importing.carry_out(
        quiz,
        plan,
        now,
        chosen={} if update else dict.fromkeys(changed, Action.LEAVE_OUT),
        checksum_seen="",
        idempotency_key="",
        dry_run=dry_run,
    )
    transaction.set_rollback(dry_run)
    outcome.imported, outcome.updated = done[Action.ADD], done[Action.UPDATE]
    outcome.duplicates, outcome.differing = len(plan.steps) - outcome.imported, len(changed)
    differing = [step for step in plan.steps if step.changes and not step.is_same]
    return Report(outcome, is_new=not found, differing=differing)


def _refuse_doubts(steps: list[Step]) -> None:
    doubts = [
        Message(
            gettext_noop("%(where)s (“%(question)s”) may or may not be question %(number)d")
            if step.stored_number
            else gettext_noop("%(where)s (“%(question)s”) is there twice, with different answers"),
            where=step.match.record.where,
            question=excerpt(step.match.record.text),
            number=step.stored_number,
        )
        for step in steps
    ]
    if doubts:
        raise BadInput(
            gettext_noop(
                "Nothing was imported, because a match is doubtful: %(doubts)s. Use Import on the "
                "quiz’s page, where you can choose."
            ),
            doubts=listed(first_few(doubts, gettext_noop("and %(count)d more"))),
        )
