"""The page that starts a fetch from Open Trivia DB and shows its progress."""

from secrets import token_hex

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from trivia.admin.shared.pages import page
from trivia.models import Difficulty
from trivia.rules.errors import Refusal
from trivia.services.transfer import opentdb, opentdb_runs
from trivia.wording import wording


class FetchForm(forms.Form):
    key = forms.SlugField(max_length=32, required=False, widget=forms.HiddenInput)
    amount = forms.IntegerField(
        label=_("Amount"), required=False, min_value=1, max_value=100_000, initial=opentdb.BATCH
    )
    all = forms.BooleanField(
        label=_("Or all"), required=False, help_text=_("The whole of it takes about ten minutes.")
    )
    category = forms.IntegerField(
        label=_("Category ID"),
        required=False,
        min_value=1,
        max_value=100_000,
        help_text=_("Open Trivia DB's number, such as 9 for General Knowledge. Empty means any."),
    )
    difficulty = forms.ChoiceField(
        label=_("Difficulty"), required=False, choices=[("", _("Any")), *Difficulty.choices]
    )

    def clean_key(self) -> str:
        return self.cleaned_data["key"] or token_hex(16)

    def clean(self) -> None:
        if self.cleaned_data.pop("all"):
            self.cleaned_data["amount"] = None
        elif not (self.has_error("amount") or self.cleaned_data["amount"]):
            self.add_error("amount", _("Say how many questions to fetch, or choose all."))


class OpenTDBPage(admin.ModelAdmin):
    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.opentdb_view)
        return [path("opentdb/", view, name="trivia_question_opentdb"), *super().get_urls()]

    def opentdb_view(self, request: HttpRequest) -> HttpResponse:
        # A fetch adds Open Trivia DB's categories too.
        if not request.user.has_perms(["trivia.add_question", "trivia.add_category"]):
            raise PermissionDenied
        if "stop" in request.POST:
            opentdb_runs.stop(request.POST["stop"])
            return HttpResponseRedirect(request.path)
        is_sent = request.method == "POST"
        form = FetchForm(request.POST) if is_sent else FetchForm(initial={"key": token_hex(16)})
        if form.is_valid():
            try:
                opentdb_runs.start(timezone.now(), **form.cleaned_data)
            except Refusal as refusal:
                self.message_user(request, wording(refusal), messages.WARNING)
            return HttpResponseRedirect(request.path)
        run = opentdb_runs.last()
        return page(
            self,
            request,
            "question/opentdb.html",
            title=_("Fetch from Open Trivia DB"),
            form=form,
            run=run,
            is_stalled=run and run.is_stalled(timezone.now()),
        )
