"""Sittings and grades that are stored directly, for the pages that only read them."""

from datetime import timedelta

from django.utils import timezone

from trivia.models import Assignment, QuestionList, Room


def days(count):
    return timezone.now() + timedelta(days=count)


def _sitting(model, kind, group, title, **fields):
    listed = QuestionList.objects.create()
    return model.objects.create(
        kind=kind,
        owner=group.owner,
        group=group,
        title=title,
        question_list=listed,
        rounds=4,
        **fields,
    )


def homework(group, title="Homework", **fields):
    return _sitting(Assignment, "assignments", group, title, **fields)


def night(group, title="Secret title", phase="ended", **fields):
    return _sitting(Room, "rooms", group, title, phase=phase, reading=0, **fields)


def grade(sitting, name, percent=None, points=0, **fields):
    member = sitting.group.members.get(name=name)
    return sitting.grades.create(member=member, percent=percent, points=points, **fields)
