"""The forms for uploading a question file and for correcting how it was read."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from trivia.formats import budget
from trivia.formats.messages import Message
from trivia.formats.records import Column, Options, QuestionRecord, Reading
from trivia.formats.sheets.layout.columns import ROLES
from trivia.formats.text import decoding
from trivia.rules.errors import BadInput
from trivia.services.transfer import uploads
from trivia.services.transfer.uploads import Upload
from trivia.wording import as_form_error, wording

QUESTIONS_SHOWN = 50
CAUTIONS_SHOWN = 100
SKIPPED_SHOWN = 100
# Each column is a form field, and a request may have only so many of those.
COLUMNS_SHOWN = 100

_COLUMN_FIELD = re.compile(r"column_([0-9]{1,5})")

DETECT = ("", _("Work it out"))
ANSWER_READINGS = {
    "text": _("The right choice's text"),
    "letter": _("Its letter: A, B, C"),
    "number": _("Its number: 1, 2, 3"),
    "index": _("Its index: 0, 1, 2"),
}
SIDES_ASKED = {"first": _("Ask the first side"), "second": _("Ask the second side")}
_SETTINGS = ("answer_is", "ask", "format", "encoding")


def _format_choices() -> list[tuple[str, Any]]:
    from trivia.formats.reading import FORMATS  # noqa: PLC0415 (an idle site stays small)

    return [DETECT, *((name, name) for name in FORMATS)]


class UploadForm(forms.Form):
    """Takes a file or pasted text, and puts either into `cleaned_data["upload"]`."""

    file = forms.FileField(
        label=_("File"),
        required=False,
        help_text=format_lazy(
            _(
                "A Word document, a spreadsheet, a text file, or an export from Moodle, Canvas, "
                "Blackboard, Kahoot, Quizlet or Anki. Up to {megabytes} MB."
            ),
            megabytes=decoding.MAX_MEGABYTES,
        ),
    )
    text = forms.CharField(
        label=_("Or paste the questions"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 8}),
        help_text=_("Type them as you would on paper, with a * before each right choice."),
    )

    def clean_file(self) -> Any:
        file = self.cleaned_data["file"]
        with as_form_error():
            decoding.check_size(file.size if file else 0)
        return file

    def clean(self) -> None:
        if self.errors:
            return
        file, text = self.cleaned_data.pop("file"), self.cleaned_data.pop("text")
        if bool(file) == bool(text.strip()):
            raise forms.ValidationError(_("Either choose a file or paste the questions."))
        upload = Upload(file.name, file.read()) if file else Upload("", text.encode())
        self.cleaned_data["upload"] = upload


class QuizUploadForm(UploadForm):
    def clean_text(self) -> str:
        """The preview would refuse this too, but here the text stays in its box to be cut down."""
        text: str = self.cleaned_data["text"]
        with as_form_error(), budget.applied(for_quiz=True):
            budget.check(budget.TEXT, len(text.encode()))
            # JSON and XML spend many lines on each question.
            if not text.lstrip().startswith(("<", "[", "{", "```")):
                budget.check(budget.LINES, text.count("\n"))
        return text


class CorrectionsForm(forms.Form):
    """Corrections to how a file is read. `showing()` builds the form and `options()` reads it."""

    answer_is = forms.ChoiceField(
        label=_("The answer column holds"),
        required=False,
        choices=[DETECT, *ANSWER_READINGS.items()],
    )
    ask = forms.ChoiceField(
        label=_("In a list of pairs"), required=False, choices=[DETECT, *SIDES_ASKED.items()]
    )
    format = forms.ChoiceField(
        label=_("Format"),
        required=False,
        choices=_format_choices,
    )
    encoding = forms.CharField(
        label=_("Encoding"),
        required=False,
        max_length=40,
        help_text=_("Only if accents come out wrong. For example windows-1250."),
    )
    # `shown` holds the values that the page was rendered with, to detect what the user changed.
    shown = forms.JSONField(required=False, widget=forms.HiddenInput)
    # Each worksheet is read by its own header until the user changes a column's role.
    is_mapped = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Mapping[str, Any] | None = None, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.columns: list[tuple[Column, forms.BoundField]] = []
        self.positions = {
            name: int(column[1])
            for name in data or self.initial
            if (column := _COLUMN_FIELD.fullmatch(name))
        }
        roles = [("", _("Ignore")), *((role, gettext(label)) for role, label in ROLES.items())]
        for name in self.positions:
            self.fields[name] = forms.ChoiceField(required=False, choices=roles)

    @classmethod
    def showing(cls, options: Options, columns: Sequence[Column]) -> "CorrectionsForm":
        named = {f"column_{column.position}": column for column in columns[:COLUMNS_SHOWN]}
        shown = {name: column.role for name, column in named.items()} | {
            name: getattr(options, name) for name in _SETTINGS
        }
        form = cls(initial={**shown, "shown": shown, "is_mapped": bool(options.roles)})
        form.columns = [(column, form[name]) for name, column in named.items()]
        return form

    def options(self) -> Options:
        """Return the reader's options. An invalid field is left for the reader to detect."""
        self.is_valid()
        said, corrected = self.cleaned_data, self.corrected()
        is_mapped = said["is_mapped"] or not corrected.isdisjoint(self.positions)
        # Column roles are dropped when the format changes, because the columns may then differ.
        positions = self.positions if is_mapped and "format" not in corrected else {}
        return Options(
            format=said.get("format", ""),
            encoding=said.get("encoding", ""),
            answer_is=said.get("answer_is", ""),
            ask=said.get("ask", ""),
            roles={at: said.get(name, "") for name, at in positions.items()},
        )

    def corrected(self) -> set[str]:
        """Return the names of the fields that the user changed since the preview."""
        self.is_valid()
        shown = self.cleaned_data.get("shown")
        shown = shown if isinstance(shown, dict) else {}
        return {
            name
            for name in (*_SETTINGS, *self.positions)
            if self.cleaned_data.get(name) != shown.get(name, "")
        }


@dataclass(frozen=True)
class Preview:
    """The data that `importing/preview.html` shows, under the name `preview`."""

    name: str
    form: CorrectionsForm
    reading: Reading | None
    # `error` says why the file could not be read, when `reading` is None.
    error: str
    # After a correction the user must see the new preview, so a confirmation does not count yet.
    is_corrected: bool

    @classmethod
    def of(
        cls, upload: Upload, data: Mapping[str, Any] | None = None, *, for_quiz: bool = False
    ) -> "Preview":
        """Read the file, with the corrections that `data` (a POST) holds."""
        sent = CorrectionsForm(data or {})
        options, is_corrected = sent.options(), bool(sent.corrected())
        try:
            read = uploads.read(upload, replace(options, for_quiz=for_quiz))
        except BadInput as refusal:
            form = CorrectionsForm.showing(options, getattr(refusal, "columns", ()))
            return cls(upload.name, form, None, for_the_page(refusal), is_corrected)
        form = CorrectionsForm.showing(options, read.columns)
        return cls(upload.name, form, read, "", is_corrected)

    @property
    def can_confirm(self) -> bool:
        return bool(self.reading and self.reading.records) and not self.is_corrected

    @property
    def notes(self) -> list[str]:
        return [for_the_page(note) for note in self.reading.notes] if self.reading else []

    @property
    def cautions(self) -> list[str]:
        cautions = self.reading.cautions if self.reading else []
        shown = [wording(each) for each in cautions[:CAUTIONS_SHOWN]]
        if more := len(cautions) - len(shown):
            shown.append(gettext("and %(number)s more") % {"number": more})
        return shown

    @property
    def warnings(self) -> list[str]:
        return [for_the_page(each) for each in self.reading.warnings] if self.reading else []

    @property
    def questions(self) -> list[tuple[QuestionRecord, str]]:
        """The questions to show, each with its place in the file."""
        shown = self.reading.records[:QUESTIONS_SHOWN] if self.reading else []
        return [(record, wording(record.where)) for record in shown]

    @property
    def more_questions(self) -> int:
        return max(len(self.reading.records) - QUESTIONS_SHOWN, 0) if self.reading else 0

    @property
    def skipped(self) -> list[tuple[str, str, str]]:
        """The skipped questions to show, each as its place, reason and opening words."""
        shown = self.reading.skipped[:SKIPPED_SHOWN] if self.reading else []
        return [(wording(each.where), wording(each.reason), each.question) for each in shown]

    @property
    def more_skipped(self) -> int:
        return max(len(self.reading.skipped) - SKIPPED_SHOWN, 0) if self.reading else 0


def for_the_page(message: Message | BadInput) -> str:
    """Replace the command's options in a reader's message with the labels that the page uses."""
    labels = ANSWER_READINGS | SIDES_ASKED
    return re.sub(
        f"--(?:answer-is|ask) ({'|'.join(labels)})",
        lambda way: f"“{labels[way[1]]}”",
        wording(message),
    )
