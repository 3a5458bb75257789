"""The import and delete pages that the word lists of Hangman and Stop! share."""

from typing import Any, ClassVar

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from trivia import languages
from trivia.admin.shared.confirming import RemovalAdmin
from trivia.admin.shared.pages import list_url, page
from trivia.formats.text.decoding import MAX_BYTES
from trivia.forms.games import LanguageField
from trivia.rules.questions import MAX_CATEGORY
from trivia.services.site import batches
from trivia.services.transfer.word_import import Outcome
from trivia.wording import as_form_error

PROBLEMS_SHOWN = 100


class ImportForm(forms.Form):
    category = forms.CharField(
        label=_("Category"),
        max_length=MAX_CATEGORY,
        help_text=_("A new name makes a new category."),
        widget=forms.TextInput({"list": "categories", "autocomplete": "off"}),
    )
    language = LanguageField(initial=languages.current)
    file = forms.FileField(
        label=_("File"), required=False, help_text=_("Plain text, one word a line, or CSV.")
    )
    text = forms.CharField(
        label=_("Or paste the words"), required=False, strip=False, widget=forms.Textarea
    )
    column = forms.CharField(
        label=_("Column"),
        required=False,
        max_length=100,
        help_text=_("For a table: the heading or number of the words' column."),
    )
    encoding = forms.CharField(
        label=_("Encoding"),
        required=False,
        max_length=40,
        help_text=_("Only if a file's accents come out wrong. For example windows-1250."),
    )

    def clean(self) -> None:
        if self.has_error("file") or self.has_error("text"):
            return
        file, text = self.cleaned_data.pop("file"), self.cleaned_data.pop("text")
        if bool(file) == bool(text.strip()):
            raise ValidationError(_("Either choose a file or paste the words."))
        self.cleaned_data["source"] = file.read(MAX_BYTES + 1) if file else text


class WordListAdmin(RemovalAdmin):
    change_list_template = "admin/trivia/word_list.html"
    import_form: ClassVar[type[ImportForm]] = ImportForm

    def category_names(self) -> list[str]:
        raise NotImplementedError

    def import_words(self, request: HttpRequest, **cleaned: Any) -> Outcome:
        raise NotImplementedError

    def delete_words(self, rows: QuerySet) -> int:
        raise NotImplementedError

    def remove(self, request: HttpRequest, rows: QuerySet) -> None:
        count = 0
        for batch in batches.of(rows):
            self.log_deletions(request, batch)
            count += self.delete_words(batch)
        text = ngettext("Deleted %(count)d word.", "Deleted %(count)d words.", count)
        self.message_user(request, text % {"count": count}, messages.SUCCESS)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.import_view)
        name = f"trivia_{self.opts.model_name}_import"
        return [path("import/", view, name=name), *super().get_urls()]

    def import_view(self, request: HttpRequest) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        is_sent = request.method == "POST"
        form = self.import_form(request.POST, request.FILES) if is_sent else self.import_form()
        problems: list[str] = []
        if form.is_valid():
            try:
                with as_form_error():
                    outcome = self.import_words(request, **form.cleaned_data)
            except ValidationError as error:
                form.add_error(None, error)
            else:
                problems = outcome.problems
                level = messages.WARNING if problems or outcome.warnings else messages.SUCCESS
                lines = [*outcome.warnings, *outcome.notes, outcome.summary]
                self.message_user(request, " ".join(lines), level)
                # If lines were skipped, the form is shown again so that the pasted text can be
                # fixed.
                if not problems:
                    return HttpResponseRedirect(list_url(self, request))
        return page(
            self,
            request,
            "import_words.html",
            title=_("Import %s") % self.opts.verbose_name_plural,
            form=form,
            categories=self.category_names(),
            problems=problems[:PROBLEMS_SHOWN],
            more_problems=len(problems[PROBLEMS_SHOWN:]),
        )
