"""Downloading a quiz as a file."""

from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponseBase
from django.utils.translation import gettext_noop

from trivia.formats.messages import first_few
from trivia.services.transfer import exporting, whole_quiz
from trivia.views.quizzes.base import OwnQuizMixin
from trivia.views.shared.downloads import download, file_name
from trivia.wording import wording

_MORE_LOSSES = gettext_noop("Further things left out: %(count)d.")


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
