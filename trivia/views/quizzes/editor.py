"""Writing, ordering and removing a quiz's questions."""

from functools import cached_property
from typing import Any

from django.contrib import messages
from django.http import (
    Http404,
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    HttpResponseRedirect,
    JsonResponse,
)
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from trivia.forms.games import IdempotentForm
from trivia.forms.quizzes.questions import USUAL_KIND, QuizQuestionForm
from trivia.forms.quizzes.quizzes import OfferForm, RowForm
from trivia.models import Question, Quiz, QuizQuestion
from trivia.rules.errors import BadInput
from trivia.rules.questions import DEFAULT_VALUE
from trivia.services.quizzes import editing, exchange
from trivia.services.transfer import whole_quiz
from trivia.views.base import FormPage, is_from_script
from trivia.views.quizzes.base import OwnQuizMixin
from trivia.views.quizzes.rows import Row
from trivia.wording import wording


def _add(view: OwnQuizMixin, form: QuizQuestionForm) -> list[QuizQuestion]:
    # The idempotency key includes the typed values, so that an old form filled in with a new
    # question is not mistaken for a repeat.
    key = form.cleaned_data["ticket"] and repr(form.cleaned_data | {"picture": None, "clip": None})
    return editing.add(view.quiz, [form.save(commit=False)], view.now, idempotency_key=key)


def _rows_html(quiz: Quiz, questions: list[QuizQuestion]) -> str:
    rows = [Row(each) for each in questions]
    context = {"rows": rows, "usual_value": DEFAULT_VALUE, "quiz": quiz}
    return render_to_string("quizzes/rows.html", context)


class QuestionFormPage(OwnQuizMixin, FormPage):
    """A page with the form for a question. A JavaScript request gets its errors as JSON."""

    form_class = QuizQuestionForm

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        try:
            return super().dispatch(request, *args, **kwargs)
        except Http404:
            # The page repeats only what was posted, so it does not tell whether the quiz exists.
            if not (typed := QuizQuestionForm(data=request.POST).as_text()):
                raise
            return render(request, "quizzes/unsaved.html", {"typed": typed}, status=404)

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"keeps_files": is_from_script(self.request)}

    def form_invalid(self, form: Any) -> HttpResponse:
        if not is_from_script(self.request):
            return super().form_invalid(form)
        return JsonResponse({"errors": form.errors, "revision": form["revision_seen"].value()})


class EditorView(QuestionFormPage):
    """Adds a question. A JavaScript request gets only the new row."""

    template_name = "quizzes/editor.html"

    def get_initial(self) -> dict[str, Any]:
        return {
            "kind": self.request.GET.get("kind"),
            "is_formatted": "formatted" in self.request.GET,
        }

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        questions = list(self.quiz.questions.all())
        # Moved up, a question goes before the previous one. Moved down, it goes before the one
        # after next. The padding gives both to the first and last questions too.
        ids = [None, *(question.pk for question in questions), None, None]
        rows = [Row(each, ids[at], ids[at + 3]) for at, each in enumerate(questions)]
        if too_big := whole_quiz.size_warning(questions):
            kwargs["size_warning"] = wording(too_big)
        return super().get_context_data(rows=rows, usual_value=DEFAULT_VALUE, **kwargs)

    def form_valid(self, form: QuizQuestionForm) -> HttpResponse:
        added = _add(self, form)
        if not is_from_script(self.request):
            cautions = (f"question-{each.pk}" for each in added if Row(each).has_caution())
            anchor = next(cautions, "id_text")
            kept = "" if form.kind_name == USUAL_KIND else f"&kind={form.kind_name}"
            kept += "&formatted=1" if form.instance.is_formatted else ""
            return HttpResponseRedirect(f"{self.request.path}?added={len(added)}{kept}#{anchor}")
        rows = _rows_html(self.quiz, added)
        return JsonResponse({"rows": rows, "ticket": IdempotentForm()["ticket"].value()})


class RowsView(OwnQuizMixin):
    def post(self, request: HttpRequest, key: str) -> HttpResponse:
        form = RowForm(request.POST)
        if not form.is_valid() or not any(form.cleaned_data.values()):
            raise BadInput(gettext_noop("That is not one of the editor's buttons."))
        first, second = (form.cleaned_data["move"] or form.cleaned_data["remove"]).split(":")
        if form.cleaned_data["move"]:
            before_id = int(second) if second else None
            changed = editing.move(self.quiz, int(first), self.now, before_id=before_id)
        else:
            changed = editing.remove(self.quiz, int(first), self.now, revision_seen=int(second))
        if is_from_script(request) and changed:
            return JsonResponse({"rows": _rows_html(self.quiz, changed)})
        if is_from_script(request):
            return HttpResponse(status=204)
        return HttpResponseRedirect(f"{self.quiz.get_absolute_url()}#question-{first}")


class QuestionView(QuestionFormPage):
    template_name = "quizzes/question.html"

    def get_form_kwargs(self) -> dict[str, Any]:
        question_id = self.kwargs["question_id"]
        if self.request.method == "POST":
            question = self.quiz.questions.filter(pk=question_id).first()
        else:
            question = editing.find(self.quiz, question_id)
        return super().get_form_kwargs() | {"instance": question}

    def form_valid(self, form: QuizQuestionForm) -> HttpResponse:
        question = form.save(commit=False)
        if question.pk:
            editing.update(question, self.now, revision_seen=form.cleaned_data["revision_seen"])
        else:
            _add(self, form)
            messages.info(self.request, _("Another tab had removed it, so it is now the last one."))
            if question.picture_alt and not question.picture:
                messages.warning(self.request, _("Its picture went with it. Add that again."))
        url = f"{self.quiz.get_absolute_url()}#question-{question.pk}"
        if is_from_script(self.request):
            return JsonResponse({"next": url, "revision": question.revision})
        return HttpResponseRedirect(url)

    def form_invalid(self, form: Any) -> HttpResponse:
        # The author has now seen any other tab's change, so saving again may overwrite it.
        if form.non_field_errors():
            form.data = form.data.copy()
            form.data["revision_seen"] = form.instance.revision
        return super().form_invalid(form)


class OfferView(OwnQuizMixin, FormPage):
    form_class = OfferForm
    template_name = "quizzes/offer.html"

    @cached_property
    def question(self) -> QuizQuestion:
        return editing.find(self.quiz, self.kwargs["question_id"])

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        exchange.check_offer(self.question)
        return super().get(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(question=self.question, **kwargs)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.quiz.questions.filter(pk=kwargs["question_id"]).exists():
            # The GET then tells the author that the question is gone.
            return redirect(request.path)
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: OfferForm) -> HttpResponse:
        offered = exchange.offer(self.owner, self.question, **form.cleaned_data)
        is_live = offered.status == Question.Status.APPROVED
        text = _("A copy is in the bank.") if is_live else _("A copy is waiting for approval.")
        messages.success(self.request, text)
        return redirect(self.quiz)
