"""One file with what is stored about the ticked records, and nothing about other people."""

from collections.abc import Iterator
from typing import Any

from axes.models import AccessAttempt
from django.contrib.admin.models import LogEntry
from django.db.models import QuerySet
from django.utils import timezone

from trivia.models import Member, Seat, Sitting, Team, User
from trivia.services.accounts import personal_data
from trivia.services.clues import assignments
from trivia.services.people import traces
from trivia.services.people.records import Selection
from trivia.services.sittings import questions, totals


def write(selection: Selection) -> Iterator[bytes]:
    teams = selection.of("team")
    return personal_data.as_file(
        {
            "exported": timezone.now(),
            "accounts": map(_account, selection.of("account")),
            "members": map(_member, selection.of("member")),
            "seats": map(_seat, selection.seats),
            "teams": (_team(each, is_shared=each in selection.shared_teams) for each in teams),
            "games": map(personal_data.export_game, selection.of("game")),
            "hangman_words_set": [
                {"nickname": each.nickname, "word": each.word, "hint": each.hint}
                for each in selection.of("puzzle")
            ],
            "admin_log": list(map(_log_entry, selection.of("log"))),
        }
    )


def _account(user: User) -> dict[str, Any]:
    failed = AccessAttempt.objects.filter(username__in=traces.keys_of(user))
    return personal_data.export_without_others(user) | {
        "failed_sign_ins": list(failed.values("attempt_time", "ip_address", "user_agent")),
        "admin_log": list(map(_log_entry, traces.log_entries_about(User, [user.pk]))),
    }


def _log_entry(entry: LogEntry) -> dict[str, Any]:
    action = entry.get_change_message() or entry.get_action_flag_display()
    return {"name": entry.object_repr, "time": entry.action_time, "action": str(action)}


def _member(member: Member) -> dict[str, Any]:
    games = member.player.games.order_by("pk") if member.player else []
    extensions = member.extensions.values("assignment__title", "closes_at", "extra_minutes")
    return personal_data.export_membership(member) | {
        "is_linked_to_an_account": member.account_id is not None,
        "extensions": list(extensions),
        "games": map(personal_data.export_game, games),
    }


def _sitting(sitting: Sitting) -> dict[str, Any]:
    group = sitting.group.title if sitting.group else None
    return {"kind": sitting.kind, "quiz": sitting.title, "group": group, "date": sitting.created_at}


def _seat(seat: Seat) -> dict[str, Any]:
    """Export a seat without its team's name, which may be another person's name."""
    sitting = seat.sitting
    return _sitting(sitting) | {
        "nickname": seat.nickname,
        "avatar": [seat.avatar_body, seat.avatar_color],
        "is_in_a_team": seat.team_id is not None,
        "attempts": [
            {
                "attempt": each.attempt,
                "counts": not each.is_removed,
                "started": each.game.started_at if each.game else None,
                "handed_in": each.handed_in_at,
                "answers": _answers(sitting, totals.scored(sitting, [each.pk])),
            }
            for each in assignments.attempts_of(seat).select_related("game")
        ],
        "votes": list(seat.ballots.exclude(is_accepted=None).values("category", "is_accepted")),
    }


def _team(team: Team, *, is_shared: bool) -> dict[str, Any]:
    facts = _sitting(team.sitting) | {"name": team.name, "is_shared": is_shared}
    if is_shared:
        return facts
    return facts | {
        "answers": _answers(team.sitting, totals.scored(team.sitting).filter(team=team)),
        "adjustments": list(team.adjustments.values("section", "points", "reason")),
    }


def _answers(sitting: Sitting, scored: QuerySet[Any]) -> list[dict[str, Any]]:
    return [
        {
            "question": (card := questions.card_of(sitting.key, each.round)).text,
            "answer": None if each.response is None else card.kind.describe(each.response),
            "credit": each.final_credit,
            "points": each.final_points,
            "clues_used": each.clues_used,
            "is_void": each.round in sitting.void_rounds,
        }
        for each in scored.order_by("round")
    ]
