import pytest
from django.core.management import call_command

from tests.support.playing import start
from trivia.models import Question


@pytest.fixture
def seeded(db):
    call_command("seed_questions")


def everything():
    return list(Question.objects.order_by("id").values())


def test_it_loads_valid_credited_questions_that_can_be_played_at_once(visitor, capsys):
    assert "no questions" in start(visitor)
    call_command("seed_questions")
    assert f"Added {Question.objects.playable().count()} " in capsys.readouterr().out
    assert Question.objects.count() >= 450
    for question in Question.objects.all():
        question.full_clean(exclude=["category"])
        assert "model-written" in question.source
    assert len(start(visitor).choices) == 4


def test_running_it_again_changes_nothing_and_revives_nothing(seeded):
    retired, edited, deleted = Question.objects.values_list("pk", flat=True)[:3]
    Question.objects.filter(pk=retired).update(status=Question.Status.RETIRED)
    Question.objects.filter(pk=edited).update(text="Reworded?", correct="Changed")
    Question.objects.filter(pk=deleted).delete()
    before = everything()
    call_command("seed_questions")
    assert everything() == before


def test_a_newer_bank_adds_only_its_new_questions(seeded, settings, tmp_path):
    known = (settings.TRIVIA_FIXTURES_DIR / "questions" / "art.csv").read_text("utf-8")
    (tmp_path / "questions").mkdir()
    (tmp_path / "questions" / "art.csv").write_text(
        f"{known.rstrip()}\nart-new,Art & Myth,easy,New?,a,b,c,d,One.,Two.,Because.\n", "utf-8"
    )
    settings.TRIVIA_FIXTURES_DIR = tmp_path
    before = everything()
    call_command("seed_questions")
    *kept, added = everything()
    assert (kept, added["text"]) == (before, "New?")
