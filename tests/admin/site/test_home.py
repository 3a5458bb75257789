from tests.factories import QuestionFactory
from tests.support.playing import get
from tests.support.words import LISTS, add_answers, suggest
from trivia.models import Question, Report


def test_the_home_page_leads_to_all_that_waits_for_staff(staff, owner):
    live = QuestionFactory()
    Report.objects.create(question=live, reason="Settled", is_resolved=True)
    assert "Waiting for you" not in get(staff, "/admin/")

    waiting = QuestionFactory.create_batch(2, status=Question.Status.PENDING)
    Report.objects.create(question=live, reason="Out of date")
    add_answers(**LISTS)
    suggest(owner, "Capybara")
    home = get(staff, "/admin/")
    questions, reports = home.follow("Questions (2)"), home.follow("Reported questions (1)")
    assert (waiting[0].text in questions, live.text in questions) == (True, False)
    assert ("Out of date" in reports, "Settled" in reports) == (True, False)
    assert "Capybara" in home.follow("Stop! suggestions (1)")
