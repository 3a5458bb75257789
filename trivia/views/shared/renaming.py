from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect

from trivia.forms.quizzes.quizzes import RenameForm
from trivia.models import Group, Quiz
from trivia.services import renaming
from trivia.views.base import FormPage


class RenamePage(FormPage):
    """Renames a quiz or a group, unless another tab has just done so."""

    form_class = RenameForm

    def thing(self) -> Quiz | Group:
        raise NotImplementedError

    def get_initial(self) -> dict[str, Any]:
        return dict.fromkeys(("title", "title_seen"), self.thing().title)

    def form_valid(self, form: RenameForm) -> HttpResponse:
        renaming.rename(self.thing(), **form.cleaned_data)
        return redirect(self.thing())

    def form_invalid(self, form: Any) -> HttpResponse:
        form.data = {**form.data.dict(), "title_seen": self.thing().title}
        return super().form_invalid(form)
