"""Give the attempts of earlier releases what they were worth, and when they were handed in."""

from typing import Any

from django.db import migrations
from django.db.models import Count, OuterRef, Subquery
from django.db.models.functions import Coalesce

UNSCORED_KINDS = ("poll", "slide")


def fill(apps: Any, schema_editor: Any) -> None:
    seats = apps.get_model("trivia", "Seat").objects
    listed = apps.get_model("trivia", "ListedQuestion").objects
    game = apps.get_model("trivia", "Game").objects.filter(pk=OuterRef("game"))
    for assignment in apps.get_model("trivia", "Assignment").objects.all():
        cards = listed.filter(question_list=assignment.question_list_id).values_list(
            "shown", flat=True
        )
        worth = sum(
            card.get("value", 5) for card in cards if card.get("kind") not in UNSCORED_KINDS
        )
        seats.filter(sitting=assignment.pk).update(possible_points=worth)
        answered = seats.filter(sitting=assignment.pk).annotate(count=Count("answers"))
        done = answered.filter(count__gte=assignment.rounds).values("pk")
        seats.filter(pk__in=done).update(
            is_handed_in=True, handed_in_at=Subquery(game.values("finished_at"))
        )
    turn = apps.get_model("trivia", "Turn").objects.filter(
        game__seat=OuterRef("seat"), round=OuterRef("round")
    )
    answers = apps.get_model("trivia", "SeatAnswer").objects.filter(seat__game__isnull=False)
    answers.update(clues_used=Coalesce(Subquery(turn.values("clues_used")), 0))


class Migration(migrations.Migration):
    dependencies = [("trivia", "0024_groups")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
