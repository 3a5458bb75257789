"""The contents of the "Download my data" file."""

from collections.abc import Iterator
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from trivia.formats.text import json_writer
from trivia.games import every_hook
from trivia.models import Game, Group, Member, QuizQuestion, User
from trivia.models.questions import QuestionContent
from trivia.services.sittings.reports import spreadsheet

_ENCODER = DjangoJSONEncoder(ensure_ascii=False, indent=2)


def write(user: User) -> Iterator[bytes]:
    """Yield the file in pieces."""
    return as_file(_export(user))


def as_file(contents: dict[str, Any]) -> Iterator[bytes]:
    return map(str.encode, json_writer.write(contents, _ENCODER))


def _export(user: User) -> dict[str, Any]:
    """Everything that the site stores about the player. What can be long is an iterator."""
    return {
        "name": str(user),
        "email": user.email,
        "joined": user.date_joined,
        "last_signed_in": user.last_login,
        "last_seen": user.last_seen,
        "is_staff": user.is_staff,
        "is_host": user.is_host,
        "identities": list(user.identities.order_by("id").values("issuer", "subject", "linked_at")),
        "wants_leaderboards": user.wants_leaderboards,
        "wants_reminders": user.wants_reminders,
        "wants_pictures": user.wants_pictures,
        "time_zone": user.time_zone,
        "language": user.language,
        "reviews": user.reviews.order_by("due", "id").values("question__text", "due").iterator(),
        "standings": {standing.board: standing.figures for standing in user.standings.all()},
        "games": map(export_game, user.games.order_by("id").iterator()),
        "questions": (
            _export_question(q) | {"status": q.status}
            for q in user.questions.order_by("id").iterator()
        ),
        "quizzes": (
            {
                "title": quiz.title,
                "folder": quiz.folder,
                "questions": [
                    _export_question(q) | {"clip": _export_clip(q)} for q in quiz.questions.all()
                ],
            }
            for quiz in user.quizzes.order_by("id")
        ),
        "hosted": (
            {"title": each.title, "date": each.created_at, "results": spreadsheet.rows(each)}
            for each in user.sittings.order_by("id").iterator()
        ),
        "groups": map(_export_group, user.own_groups.order_by("id")),
        "co_owned_groups": list(user.shared_groups.order_by("id").values_list("title", flat=True)),
        "co_owned_quizzes": list(
            user.shared_quizzes.order_by("id").values_list("title", flat=True)
        ),
        "memberships": map(
            export_membership, user.memberships.filter(group__owner__isnull=False).order_by("id")
        ),
        "nicknames": list(
            user.games.filter(seat__isnull=False).order_by("-id").values("topic", "seat__nickname")
        ),
        "api_tokens": list(user.tokens.order_by("id").values("label", "created_at")),
        "reports": list(user.reports.order_by("id").values("reason", "created_at", "is_resolved")),
        **{name: rows for hook in every_hook("export_player") for name, rows in hook(user).items()},
    }


def export_without_others(user: User) -> dict[str, Any]:
    """Export the account without the data of pupils, colleagues or others who used it."""
    own_games = user.games.exclude(hangmangame__puzzle__author=user).order_by("id")
    return _export(user) | {
        "games": map(export_game, own_games.iterator()),
        "hosted": list(user.sittings.order_by("id").values("title", date=F("created_at"))),
        "groups": list(user.own_groups.order_by("id").values("title", created=F("created_at"))),
        "memberships": list(user.memberships.order_by("id").values(title=F("group__title"))),
    }


def _export_group(group: Group) -> dict[str, Any]:
    """Export a group without its members' codes, which would let a reader act as them."""
    return {
        "title": group.title,
        "created": group.created_at,
        "co_owners": sorted(map(str, group.co_owners.all())),
        "members": list(group.members.order_by("id").values("name", "joined_at")),
    }


def export_membership(member: Member) -> dict[str, Any]:
    sealed = member.seats.filter(game__sealed_until__gt=timezone.now())
    held_back = set(sealed.values_list("sitting", flat=True))
    grades = member.grades.filter(sitting__owner__isnull=False).select_related("sitting")
    return {
        "group": member.group.title,
        "name": member.name,
        "joined": member.joined_at,
        "grades": [
            {"title": grade.sitting.title, "date": grade.sitting.created_at}
            | (
                {"held_back": True}
                if grade.sitting_id in held_back
                else {"points": grade.points, "percent": grade.percent}
            )
            for grade in grades.order_by("sitting")
        ],
    }


def _export_question(question: QuestionContent) -> dict[str, Any]:
    kind = question.as_kind()
    written = kind.written()
    return {
        "question": question.text,
        "kind": kind.name,
        "correct": "\n".join(written.correct),
        "wrong": written.wrong,
        "unit": written.unit,
        "options": written.switches,
        "clues": [clue for clue in (question.clue1, question.clue2) if clue],
        "explanation": question.explanation,
        "picture": question.picture.url if question.picture else None,
    }


def _export_clip(question: QuizQuestion) -> dict[str, Any] | None:
    if not (clip := question.as_clip()):
        return None
    url = reverse("clip", args=[clip.name])
    return {"url": url, "description": clip.description, "start": clip.start, "end": clip.end}


def export_game(game: Game) -> dict[str, Any]:
    facts = {
        "kind": game.kind,
        "topic": game.topic,
        "nickname": game.nickname,
        "started": game.started_at,
        "finished": game.finished_at,
    }
    if game.is_sealed:
        return facts | {"held_back": True}
    export = game.type.optional_hook("export")
    return facts | {"score": game.score, **(export(game) if export else {})}
