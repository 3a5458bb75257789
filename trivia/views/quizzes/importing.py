"""Importing a file into a quiz, with the same preview as the bank's import."""

from pathlib import PurePath
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django.views.generic import TemplateView

from trivia.formats.records import Reading
from trivia.forms.quizzes.quizzes import UNTITLED
from trivia.forms.transfer.importing import Preview, QuizUploadForm
from trivia.forms.transfer.quiz_import import Comparison
from trivia.rules.errors import AlreadyMoved, BadInput, NotAllowed, TooOften
from trivia.rules.quizzes import MAX_TITLE
from trivia.services.quizzes import importing
from trivia.services.quizzes.importing import Action
from trivia.services.transfer import uploads
from trivia.services.transfer.importing import summary
from trivia.views.base import FormPage
from trivia.views.quizzes.base import OwnQuizMixin
from trivia.wording import wording

_ONLY_ONCE = _("That preview was sent more than once. Only the first sending was imported.")


class UploadView(OwnQuizMixin, FormPage):
    form_class = QuizUploadForm
    template_name = "quizzes/upload.html"

    def form_valid(self, form: QuizUploadForm) -> HttpResponse:
        upload = uploads.save(self.owner, form.cleaned_data["upload"])
        return redirect("quizzes:import-preview", self.quiz.key, upload)


class PreviewView(OwnQuizMixin, TemplateView):
    template_name = "quizzes/import.html"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return self._respond(Preview.of(self._upload(), for_quiz=True), is_confirmed=False)

    def post(self, request: HttpRequest, key: str, upload: str) -> HttpResponse:
        try:
            preview = Preview.of(self._upload(), request.POST, for_quiz=True)
            is_confirmed = request.POST.get("step") != "preview" and preview.can_confirm
            return self._respond(preview, is_confirmed=is_confirmed)
        except AlreadyMoved:
            # Corrections from a second tab must not seem to have been saved.
            messages.info(request, _ONLY_ONCE)
            raise

    def _upload(self) -> uploads.Upload:
        return uploads.fetch(self.owner, self.kwargs["upload"])

    def _respond(self, preview: Preview, *, is_confirmed: bool) -> HttpResponse:
        comparison, problem, title = None, "", self._title_on_offer(preview)
        if reading := preview.reading:
            data = self.request.POST.dict()
            try:
                comparison = Comparison(self.quiz, reading, data, is_reread=preview.is_corrected)
                if is_confirmed:
                    return self._import(comparison, reading, title)
            except AlreadyMoved:
                raise
            except (BadInput, NotAllowed, TooOften) as refusal:
                problem = wording(refusal)
        context = self.get_context_data(
            preview=preview, comparison=comparison, problem=problem, title_on_offer=title
        )
        is_posted = self.request.method == "POST"
        context["renames"] = (
            "rename" in self.request.POST if is_posted else not self.quiz.questions.exists()
        )
        return self.render_to_response(context)

    def _title_on_offer(self, preview: Preview) -> str:
        """The title in the file or, for a quiz that was given none, the file's name."""
        if preview.reading and preview.reading.title:
            return preview.reading.title
        if self.quiz.title != str(UNTITLED):
            return ""
        return PurePath(preview.name).stem.replace("_", " ")[:MAX_TITLE].strip()

    def _import(self, comparison: Comparison, reading: Reading, title: str) -> HttpResponse:
        upload, skipped = self.kwargs["upload"], len(reading.skipped)
        comparison.check_keys()
        done = importing.carry_out(
            self.quiz,
            comparison.plan,
            self.now,
            chosen=comparison.chosen,
            checksum_seen=comparison.checksum_seen,
            idempotency_key=upload,
            title=title if "rename" in self.request.POST else "",
        )
        receipt = summary(done[Action.ADD], done[Action.NOTHING], skipped + done[Action.LEAVE_OUT])
        if count := done[Action.UPDATE]:
            updated = ngettext(
                "Updated %(count)d question.", "Updated %(count)d questions.", count
            ) % {"count": count}
            receipt = f"{updated} {receipt}"
        if count := comparison.corrections:
            corrected = ngettext(
                "You corrected %(count)d answer.", "You corrected %(count)d answers.", count
            )
            receipt = " ".join([corrected % {"count": count}, receipt])
        messages.success(self.request, uploads.finish(self.owner, upload, receipt))
        return redirect(self.quiz)
