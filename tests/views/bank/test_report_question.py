import pytest

from tests.support.playing import answer, get, play, start
from trivia.models import Report


def test_a_report_from_a_verdict_is_queued_and_returns_to_the_game(owner, questions):
    first = start(owner)
    page = answer(first).follow("Report").press("Send report", reason="Out of date.")
    report = Report.objects.get()
    assert page.url == first.url
    assert (report.question.text, report.user) == (first.heading, owner.user)
    assert (report.reason, report.is_resolved) == ("Out of date.", False)


def test_a_visitor_can_report_from_practice(visitor, questions):
    form = answer(get(visitor, "/practice/")).follow("Report")
    assert "Thank you" in form.press("Send report", reason="A typo.")
    assert Report.objects.count() == 1


def test_a_repeat_counts_once_and_further_words_are_kept(owner, questions):
    form = play(owner, "W").follow("Report")
    for reason in ("A typo.", "A typo.", "Too easy."):
        form.press("Send report", reason=reason)
    assert Report.objects.get().reason == "A typo.\n\nToo easy."


@pytest.mark.parametrize(("reason", "message"), [("", "required"), ("\0", "Null characters")])
def test_a_report_needs_a_reason(owner, questions, reason, message):
    assert message in play(owner, "W").follow("Report").press("Send report", reason=reason)
    assert not Report.objects.exists()


def test_the_bank_cannot_be_read_by_guessing_report_addresses(owner, questions):
    assert get(owner, f"/questions/report/{questions[0].pk}/").status == 404
