"""The pages that act on a whole quiz."""

from functools import cached_property
from random import Random
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.forms import Form
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop
from django.views.generic import TemplateView

from trivia.formats.messages import first_few
from trivia.forms.answers import answer_in, in_page_language
from trivia.forms.games import IdempotentForm
from trivia.forms.quizzes.library import FolderForm
from trivia.models import Quiz
from trivia.rules import clues
from trivia.rules.errors import BadInput
from trivia.services.quizzes import folders, library
from trivia.services.transfer import exporting, whole_quiz
from trivia.views.base import FormPage, PageMixin
from trivia.views.shared.deleting import DeleteMixin
from trivia.views.shared.downloads import download, file_name
from trivia.views.shared.paging import page_number
from trivia.views.shared.permissions import OwnerOnlyMixin, check_may_host
from trivia.views.shared.renaming import RenamePage
from trivia.wording import wording

_MORE_LOSSES = gettext_noop("Further things left out: %(count)d.")


class OwnQuizMixin(OwnerOnlyMixin, PageMixin):
    """A page of a quiz. `self.owner` is whoever is asking, and may be one of its co-owners."""

    admits_co_owners = True

    @cached_property
    def quiz(self) -> Quiz:
        return library.find(self.owner, self.kwargs["key"])

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {**super().get_context_data(**kwargs), "quiz": self.quiz}  # type: ignore[misc]

    def get_refusal_url(self) -> str:
        return self.quiz.get_absolute_url()

    def check_owner(self) -> object:
        """Require the right to host too. Reports, rooms and assignments need only ownership."""
        quiz = self.quiz
        check_may_host(self.owner)
        if not self.admits_co_owners and quiz.owner_id != self.owner.pk:
            raise PermissionDenied(_("Only the quiz’s owner can do that."))
        return quiz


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


class ExportView(OwnQuizMixin):
    def get(self, request: HttpRequest, key: str, ending: str) -> HttpResponseBase:
        name, is_whole = file_name(self.quiz.title, ending), f".{ending}" in whole_quiz.WRITERS
        left_out, options = exporting.losses(self.quiz, name)
        lost_files = whole_quiz.lost_files(self.quiz) if is_whole else ()
        if losses := first_few([*left_out, *options, *lost_files], _MORE_LOSSES):
            messages.warning(request, " ".join(map(wording, losses)))
        if is_whole:
            file = whole_quiz.export(self.quiz, f".{ending}")
            return FileResponse(file, as_attachment=True, filename=name)
        return download(exporting.export_quiz(self.quiz, name), self.quiz.title, ending)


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
