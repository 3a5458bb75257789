"""Trying out a quiz before anyone plays it."""

from random import Random
from typing import Any

from django.views.generic import TemplateView

from trivia.forms.answers import answer_in, in_page_language
from trivia.rules import clues
from trivia.rules.errors import BadInput
from trivia.views.quizzes.base import OwnQuizMixin
from trivia.views.shared.paging import page_number
from trivia.wording import wording


class PreviewView(OwnQuizMixin, TemplateView):
    """Shows one question at a time, as players will see it. Nothing is stored."""

    template_name = "quizzes/preview.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        length = self.quiz.questions.count()
        number = min(page_number(self.request), length)
        if question := self.quiz.questions.all()[max(number - 1, 0) :].first():
            card = question.deal(Random(question.pk), question.section or self.quiz.title)
            kwargs["draft"] = draft = answer_in(self.request.GET)
            try:
                kwargs["verdict"] = draft and clues.judge(card, 0, in_page_language(draft))
            except BadInput as refusal:
                kwargs["problem"] = wording(refusal)
            kwargs |= {"question": question, "card": card}
        page = {"number": number, "has_next": number < length}
        return super().get_context_data(page=page, length=length, **kwargs)
