"""Percentages, hand-in times, clues, and how often each answer was given."""

from datetime import UTC, datetime

from tests.support.playing import get
from tests.views.groups.grading import days
from tests.views.groups.making import make_group
from tests.views.quizzes.making import assign, new_quiz, sit
from tests.views.rooms import playing as rooms
from tests.views.rooms.pub_quiz.playing import QUESTIONS
from tests.views.sittings import kinds
from tests.views.sittings.test_report import tables
from trivia.models import Assignment, Seat, SeatAnswer
from trivia.services.sittings.reports import tables as report_tables

TIME = datetime(2026, 9, 14, 17, 5, tzinfo=UTC)


def test_an_assignment_tells_skipped_questions_from_those_not_drawn(owner):
    manage = assign(new_quiz(owner, 3))
    for name, moves in (("Ann", "cRR"), ("Bo", "R")):
        sit(manage, name, moves)
    Seat.objects.update(dealt_rounds=[2, 1], possible_points=40)
    Seat.objects.filter(nickname="Ann").update(is_handed_in=True, handed_in_at=TIME)
    SeatAnswer.objects.filter(seat__nickname="Ann", round=1).update(clues_used=1)
    report = manage.follow("Report")
    assert [row[4:10] for row in report.rows[1:3]] == [
        ["20%", "1", "14 Sep, 17:05 UTC", "Right 1", "Right 2", "not asked"],
        ["13%", "0", "unfinished", "Right 1", "—", "not asked"],
    ]
    for header, *rows in tables(report):
        assert header[7:] == ["percent", "clues used", "handed in"]
        assert [row[4:] for row in rows] == [
            ["Right 1", "Right 2", "(not asked)", "20", "1", "2026-09-14 17:05 UTC"],
            ["Right 1", "", "(not asked)", "13", "0", "unfinished"],
        ]


def test_a_rooms_percentage_is_the_share_got_right(owner):
    room = rooms.Hosted(owner)
    ann, bo = room.seat("Ann", "Bo")
    for step, is_right in ((("Start",), True), (("Next", "Next"), False)):
        room.press(*step)
        rooms.pick(ann)
        rooms.pick(bo, is_right)
    assert [row[4] for row in rooms.report(room).rows[:3]] == ["Percent", "100%", "50%"]
    assert [row[-2:] for row in rooms.download(room)[1:]] == [["100", "0"], ["50", "0"]]


def test_a_pub_teams_percentage_is_of_the_points(owner):
    room = rooms.Hosted(owner, *QUESTIONS, format="pub")
    (ann,) = rooms.team_up(room, "Owls", "Ann")
    room.press("Start", "Next")
    rooms.write(ann, 1, "Right 1")
    room.press("Next", "Close section", "Next", "Next", "Next", "End")
    assert rooms.download(room)[1][-2] == "29"  # It is 2 of 7 points.


def test_choices_are_counted_without_removed_players(owner, monkeypatch):
    manage = assign(new_quiz(owner, 2))
    for name, moves in (("Ann", "RW"), ("Bo", "WW"), ("Cy", "RW"), ("Gone", "RR")):
        sit(manage, name, moves)
    Seat.objects.filter(nickname="Gone").update(nickname_key=None)
    report = manage.follow("Report")
    for bar in ("Right 1 (correct) 2", "Wrong 1 1", "Right 2 (correct) 0", "Wrong 2 3"):
        assert bar in report
    monkeypatch.setattr(report_tables, "ANSWERS_CHARTED", 3)
    report = report.reload()
    assert "only the 1 hardest" in report
    assert ["Wrong 2 3" in report, "Wrong 1 1" in report] == [True, False]


def test_the_most_common_typed_answers_are_counted(owner):
    manage = assign(get(owner, rooms.make_quiz(owner.user, kinds.TYPED).get_absolute_url()))
    texts = ["<b>Manet"] * 3 + ["Claude Monet", "claude monet", "Ab", "Cd", "Ef", "Gh", "Ij"]
    for number, text in enumerate(texts):
        kinds.type_in(sit(manage, f"Player {number}"), text)
    bars = manage.follow("Report").rows[-1][0].casefold()
    assert "<b>manet 3 claude monet (correct) 2 ab 1 cd 1 ef 1 other answers 2" in bars


def test_a_groups_report_lists_who_has_not_started(owner):
    manage = assign(new_quiz(owner, 1))
    sit(manage, "Ann")
    assert "Not started" not in manage.follow("Report")
    group = make_group(owner.user, "Ann", "Bo", "Late", "Let in")
    group.members.filter(name__in=["Ann", "Bo"]).update(joined_at=days(-9))
    Assignment.objects.update(group=group, closes_at=days(-1))
    Seat.objects.update(member=group.members.get(name="Ann"))
    let_in = group.members.get(name="Let in")
    Assignment.objects.get().extensions.create(member=let_in, closes_at=days(1))
    report = manage.follow("Report")
    assert "Not started 2 Bo, Let in" in report
    assert report.follow("Gradebook").heading == "Gradebook"
