"""The pages for importing questions: upload a file, check the preview and confirm."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from typing import Any, cast

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import URLPattern, path, reverse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from trivia import languages
from trivia.admin.shared.pages import NO_RELABELLING, list_url, may_set_language, page
from trivia.forms.games import LanguageField
from trivia.forms.transfer.importing import SKIPPED_SHOWN, Preview, UploadForm
from trivia.models import Category, User
from trivia.rules.errors import AlreadyMoved, BadInput, NotFound
from trivia.rules.questions import MAX_CATEGORY
from trivia.rules.text import name_key
from trivia.services.transfer import exporting, importing, uploads
from trivia.wording import as_form_error, wording

TEMPLATE_NAME = "questions-template.xlsx"


class DestinationForm(forms.Form):
    category = forms.CharField(
        label=_("Category"),
        required=False,
        max_length=MAX_CATEGORY,
        widget=forms.TextInput({"list": "categories", "autocomplete": "off"}),
    )
    language = LanguageField()
    update = forms.BooleanField(
        label=_("Give duplicates the file's right answer, clues and explanation"), required=False
    )

    def clean_category(self) -> str:
        with as_form_error():
            return importing.checked_category(self.cleaned_data["category"])

    def has_another_category(self) -> bool:
        """Whether the category differs from the one that the preview counted duplicates in."""
        typed = self.cleaned_data["category"]
        return name_key(self.data.get("counted_in", typed)) != name_key(typed)


def _may_add_categories(request: HttpRequest) -> bool:
    return request.user.has_perm("trivia.add_category")


def _receipt(outcome: importing.Outcome) -> str:
    lines = [outcome.summary, *outcome.notes]
    if left := sum(bool(each.other_where or not outcome.updated) for each in outcome.conflicts):
        text = ngettext(
            "%(count)d duplicate marks another answer as right, which was not applied.",
            "%(count)d duplicates mark another answer as right, which was not applied.",
            left,
        )
        lines.append(text % {"count": left})
    return " ".join(lines)


class ImportPages(admin.ModelAdmin):
    change_list_template = "admin/trivia/question/list.html"

    def get_urls(self) -> list[URLPattern]:
        pages = (
            ("import/", self.upload_view, "import"),
            ("import/template/", self.template_view, "template"),
            ("import/<slug:key>/", self.preview_view, "preview"),
        )
        ours = [
            path(route, self.admin_site.admin_view(view), name=f"trivia_question_{name}")
            for route, view, name in pages
        ]
        return [*ours, *super().get_urls()]

    def upload_view(self, request: HttpRequest) -> HttpResponse:
        user = self._importer(request)
        form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
        if form.is_valid():
            key = uploads.save(user, form.cleaned_data["upload"])
            return HttpResponseRedirect(reverse("admin:trivia_question_preview", args=[key]))
        return self._page(request, "upload", form=form)

    def template_view(self, request: HttpRequest) -> HttpResponse:
        self._importer(request)
        return HttpResponse(
            exporting.blank(TEMPLATE_NAME),
            content_type=exporting.content_type(TEMPLATE_NAME),
            headers={"Content-Disposition": content_disposition_header(True, TEMPLATE_NAME)},
        )

    def preview_view(self, request: HttpRequest, key: str) -> HttpResponse:
        user = self._importer(request)
        try:
            upload = uploads.fetch(user, key)
        except AlreadyMoved as refusal:
            return self._done(request, refusal.params["receipt"])
        except NotFound as refusal:
            self.message_user(request, wording(refusal), messages.ERROR)
            return HttpResponseRedirect(reverse("admin:trivia_question_import"))

        preview = Preview.of(upload, request.POST)
        form = DestinationForm(request.POST or {"language": languages.current()})
        is_confirmed = form.is_valid() and request.POST.get("step") == "import"
        if not preview.reading:
            return self._preview_page(request, preview, form, importing.Outcome())
        run = partial(
            importing.import_reading,
            preview.reading,
            category=form.cleaned_data.get("category", ""),
            language=form.cleaned_data.get("language", ""),
            file_name=upload.name,
            update=form.cleaned_data["update"] and self.has_change_permission(request),
        )
        dry_run = cache(partial(run, dry_run=True))
        try:
            if is_confirmed:
                if reason := self._reason_to_wait(request, preview, form, dry_run):
                    text = _("Nothing is imported yet. %s") % reason
                    self.message_user(request, text, messages.WARNING)
                elif preview.can_confirm:
                    return self._done(request, uploads.finish(user, key, _receipt(run())))
            outcome = dry_run()
        except BadInput as refusal:  # A category is in another language.
            form.add_error("language", wording(refusal))
            if is_confirmed:
                text = _("Nothing is imported yet. %s") % wording(refusal)
                self.message_user(request, text, messages.WARNING)
            outcome = run(dry_run=True, language="")
        preview = replace(preview, reading=outcome.without_skipped(preview.reading))
        return self._preview_page(request, preview, form, outcome)

    def _reason_to_wait(
        self,
        request: HttpRequest,
        preview: Preview,
        form: DestinationForm,
        dry_run: Callable[[], importing.Outcome],
    ) -> str:
        """Return why a confirmed import must wait, if it must. A dry run is made only if needed."""
        if preview.is_corrected:
            return gettext("Check the preview of your corrections first.")
        if not _may_add_categories(request) and (names := dry_run().new_categories):
            text = gettext("You may not add categories, and “%s” is new. Pick one that exists.")
            return text % names[0]
        if not may_set_language(request, Category, form.cleaned_data["language"]) and (
            names := dry_run().labelled_categories
        ):
            return gettext(NO_RELABELLING) % {"category": names[0]}
        is_unasked = form.has_another_category() and not form.cleaned_data["update"]
        if is_unasked and self.has_change_permission(request) and dry_run().differing:
            return gettext(
                "That category has some of these questions in another version. "
                "Choose below whether to update them."
            )
        return ""

    def _importer(self, request: HttpRequest) -> User:
        if not self.has_add_permission(request):
            raise PermissionDenied
        return cast("User", request.user)

    def _done(self, request: HttpRequest, receipt: str) -> HttpResponse:
        self.message_user(request, receipt, messages.SUCCESS)
        return HttpResponseRedirect(list_url(self, request))

    def _preview_page(
        self, request: HttpRequest, preview: Preview, form: forms.Form, outcome: importing.Outcome
    ) -> HttpResponse:
        records = preview.reading.records if preview.reading else []
        return self._page(
            request,
            "preview",
            preview=preview,
            form=form,
            outcome=outcome,
            conflicts=outcome.conflicts[:SKIPPED_SHOWN],
            more_conflicts=len(outcome.conflicts[SKIPPED_SHOWN:]),
            can_update=outcome.differing and self.has_change_permission(request),
            may_add_categories=_may_add_categories(request),
            categories=Category.objects.values_list("name", flat=True),
            has_categories=any(record.category for record in records),
            fallback=importing.category_for_file(preview.name),
        )

    def _page(self, request: HttpRequest, name: str, **context: Any) -> HttpResponse:
        return page(self, request, f"question/{name}.html", title=_("Import questions"), **context)
