"""A group of `size` members, with a year of closed assignments and a published league.

The gradebook reads only grades, so there are no answers behind them.
"""

from typing import Any

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from benchmarks.seeding.bulk import insert
from benchmarks.seeding.sessions import sign_in
from trivia.models import Assignment, Grade, Group, Member, QuestionList, User
from trivia.models.games import new_key

SITTINGS = 100
BEST_NIGHTS = 80


@transaction.atomic
def seed(size: int) -> dict[str, Any]:
    owner = User.objects.create_user("teacher")
    group = Group.objects.create(
        owner=owner, title="The whole school", league_key=new_key(), best_nights=BEST_NIGHTS
    )
    names = [f"member{at:04}" for at in range(size)]
    Member.objects.bulk_create(Member(group=group, name=each, name_key=each) for each in names)
    for at in range(SITTINGS):
        Assignment.objects.create(
            kind="assignments",
            owner=owner,
            group=group,
            title=f"Week {at + 1}",
            question_list=QuestionList.objects.create(),
            rounds=20,
            closes_at=timezone.now(),
        )
    points = "37 + ((member.id * 37 + sitting.id * member.id * 11 + sitting.id) & 63)"
    # One piece of work in sixteen is missing.
    insert(
        Grade,
        "trivia_sitting AS sitting CROSS JOIN trivia_member AS member"
        " WHERE (member.id + sitting.id) & 15",
        sitting_id="sitting.id",
        member_id="member.id",
        points=points,
        percent=points,
    )
    return {
        "owner": sign_in(owner),
        "gradebook": reverse("gradebook:book", args=[group.key]),
        "league": reverse("gradebook:public-league", args=[group.league_key]),
    }
