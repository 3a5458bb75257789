from django.urls import reverse

from tests.admin.pages import QUESTIONS, save, staff_with
from tests.factories import QuestionFactory
from tests.support.playing import get, post
from trivia.models import Question, Report
from trivia.services.bank import questions

REPORTS = "/admin/trivia/report/"


def test_a_report_is_resolved_from_its_own_page(staff):
    report = Report.objects.create(question=QuestionFactory(), reason="Out of date")
    page = get(staff, f"{REPORTS}?is_resolved__exact=0").follow("Out of date")
    done = page.press("Resolve")
    assert ("Resolved 1 report." in done, done.url) == (True, f"{REPORTS}?is_resolved__exact=0")
    assert "resolved already" in page.press("Resolve")
    assert (Report.objects.get(is_resolved=True), Question.objects.playable().count()) == (
        report,
        1,
    )
    assert not [button for button in page.reload().buttons if "action" in button.data]


def test_reports_are_resolved_as_their_question_is_mended(staff):
    question = QuestionFactory()
    first, second = (Report.objects.create(question=question, reason=r) for r in ("<i>A", "Bad"))
    page = get(staff, f"{QUESTIONS}{question.pk}/change/")
    assert "<i>A" in page
    assert "Resolved 1 report." in save(page, correct="Mended", resolve=first.pk)
    assert (Report.objects.get(is_resolved=False), Question.objects.get().correct) == (
        second,
        "Mended",
    )
    assert ("<i>A" in page.reload(), "Bad" in page.reload()) == (False, True)


def test_resolving_and_retiring_each_take_their_right(db):
    report = Report.objects.create(question=QuestionFactory(), reason="Out of date")
    page = get(staff_with("change_question"), f"{QUESTIONS}{report.question_id}/change/")
    assert "Out of date" not in page
    save(page, resolve=report.pk)
    assert not Report.objects.get().is_resolved
    for right, labels in (("view_report", []), ("change_report", ["Resolve"])):
        page = get(staff_with(right), f"{REPORTS}{report.pk}/change/")
        assert [button.label for button in page.buttons if "action" in button.data] == labels


def test_an_open_report_cannot_grow_for_ever(owner):
    url = reverse("report-question", args=[questions.report_key(QuestionFactory().pk)])
    for letter in "abcd":
        page = post(owner, url, reason=letter * 900)
    assert ("over 3000 characters" in page, page.fields["reason"]) == (True, "d" * 900)
    assert len(Report.objects.get().reason) == 3 * 900 + 4
