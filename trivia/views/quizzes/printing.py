"""A quiz on paper."""

from random import Random
from typing import Any, NamedTuple

from django.http import Http404
from django.utils.translation import gettext, gettext_noop
from django.views.generic import TemplateView

from trivia.rules.quizzes import paper
from trivia.views.quizzes.base import OwnQuizMixin


class Printout(NamedTuple):
    title: str
    template: str
    version: str = ""

    def __str__(self) -> str:
        return gettext(self.title)


# A key is a printout of its own, so that not even a two-sided printer puts it on a worksheet.
PRINTOUTS = {
    "a": Printout(gettext_noop("Worksheet A"), "quizzes/print/worksheet.html", "A"),
    "key-a": Printout(gettext_noop("Key A"), "quizzes/print/key.html", "A"),
    "b": Printout(gettext_noop("Worksheet B"), "quizzes/print/worksheet.html", "B"),
    "key-b": Printout(gettext_noop("Key B"), "quizzes/print/key.html", "B"),
    "pub": Printout(gettext_noop("Pub answer sheet"), "quizzes/print/answer_sheet.html"),
}


class PrintView(OwnQuizMixin, TemplateView):
    template_name = "quizzes/print/page.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        printout = PRINTOUTS.get(self.request.GET.get("sheet", "a"))
        if printout is None:
            raise Http404
        return super().get_context_data(
            printouts=PRINTOUTS, printout=printout, sheet=self._sheet(printout.version), **kwargs
        )

    def _sheet(self, version: str) -> paper.Sheet | None:
        quiz = self.quiz
        # The seeds never change, so a key that is printed later fits the worksheet.
        entries = [
            (question.section, question.deal(Random(f"{quiz.key}/{question.pk}"), ""))
            for question in quiz.questions.all()
        ]
        if not entries:
            return None
        if not version:
            return paper.answer_sheet(quiz.title, entries)
        return paper.version_a(entries) if version == "A" else paper.version_b(entries, quiz.key)
