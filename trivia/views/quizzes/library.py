"""Renaming, filing, copying and deleting a quiz."""

from typing import Any

from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from trivia.forms.games import IdempotentForm
from trivia.forms.quizzes.library import FolderForm
from trivia.models import Quiz
from trivia.services.quizzes import folders, library
from trivia.views.base import FormPage
from trivia.views.quizzes.base import OwnQuizMixin
from trivia.views.shared.deleting import DeleteMixin
from trivia.views.shared.renaming import RenamePage


class RenameView(OwnQuizMixin, RenamePage):
    template_name = "quizzes/rename.html"

    def thing(self) -> Quiz:
        return self.quiz


class FolderView(OwnQuizMixin, FormPage):
    form_class = FolderForm
    template_name = "quizzes/folder.html"

    def get_initial(self) -> dict[str, Any]:
        return {"folder": self.quiz.folder}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(folders=folders.names(self.owner), **kwargs)

    def form_valid(self, form: FolderForm) -> HttpResponse:
        folders.move(self.owner, self.quiz, **form.cleaned_data)
        return redirect(self.quiz)


class CopyView(OwnQuizMixin):
    def post(self, request: HttpRequest, key: str) -> HttpResponse:
        form = IdempotentForm(request.POST)
        form.is_valid()
        ticket = form.cleaned_data.get("ticket", "")
        return redirect(library.copy(self.quiz, self.owner, self.now, idempotency_key=ticket))


class DeleteView(DeleteMixin, OwnQuizMixin, FormPage):
    admits_co_owners = False
    form_class = Form
    template_name = "quizzes/delete.html"
    done_message = _("The quiz is deleted. Its reports are kept.")
    done_page = "quizzes:list"

    def form_valid(self, form: Form) -> HttpResponse:
        self.remember_deletion()
        library.delete(self.quiz)
        return self.done()
