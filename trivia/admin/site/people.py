"""Find a person: answering a request to see or erase what the site stores about someone."""

from collections import Counter
from functools import cached_property
from typing import Any, cast
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.translation import gettext, ngettext, ngettext_lazy
from django.utils.translation import gettext_lazy as _

from trivia.admin.shared.confirming import is_confirmed
from trivia.admin.site.base import SitePage
from trivia.forms.site.people import SearchForm, TicksForm
from trivia.models import User
from trivia.rules.errors import Refusal
from trivia.services import erasing
from trivia.services.people import erasure, exporting, finding, records
from trivia.services.people.records import Selection
from trivia.wording import wording

COUNTS = {
    "account": ngettext_lazy("%(count)d account", "%(count)d accounts", "count"),
    "member": ngettext_lazy("%(count)d group member", "%(count)d group members", "count"),
    "seat": ngettext_lazy("%(count)d result in a report", "%(count)d results in reports", "count"),
    "team": ngettext_lazy("%(count)d team name", "%(count)d team names", "count"),
    "game": ngettext_lazy("%(count)d game", "%(count)d games", "count"),
    "puzzle": ngettext_lazy("%(count)d Hangman word", "%(count)d Hangman words", "count"),
    "log": ngettext_lazy("%(count)d name in the log", "%(count)d names in the log", "count"),
}


class PeoplePage(SitePage):
    slug = "people"
    title = _("Find a person")
    summary = _("Export or erase what the site stores about someone.")

    @cached_property
    def search(self) -> SearchForm:
        return SearchForm(self.request.GET)

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        context = self.get_context_data(search=self.search, ticked=request.POST.getlist("record"))
        if self.search.is_valid() and (typed := self.search.cleaned_data["q"]):
            page = self.search.cleaned_data["page"] or 1
            found = finding.find(typed, page)
            last = min(page * finding.PAGE_SIZE, found.total)
            context |= {
                "typed": typed,
                "found": found,
                "first": (page - 1) * finding.PAGE_SIZE + 1,
                "last": last,
                "previous_page": page - 1,
                "next_page": page + 1 if last < found.total else 0,
            }
        return self.render_to_response(context)

    def post(self, request: HttpRequest) -> Any:
        form, admin = TicksForm(request.POST), cast(User, request.user)
        if not form.is_valid():
            return self._refuse(str(form.errors["record"][0]))
        selection = form.cleaned_data["record"]
        try:
            if is_confirmed(request):
                self._report(erasure.erase(admin, selection, timezone.now()), selection)
                return HttpResponseRedirect(self._search_url())
            if selection.missing:
                return self._refuse(
                    gettext("Some ticked rows have since been erased or renamed. Check the rest.")
                )
            if "export" in request.POST:
                return _download(selection)
            erasure.check(admin, selection)
        except Refusal as refusal:
            return self._refuse(wording(refusal))
        return self._ask(selection)

    def _refuse(self, reason: str) -> HttpResponse:
        messages.error(self.request, reason)
        return self.get(self.request)

    def _search_url(self) -> str:
        return f"{self.request.path}?{urlencode({'q': self.request.GET.get('q', '')})}"

    def _ask(self, selection: Selection) -> HttpResponse:
        context = self.get_context_data(
            title=_("Erase this person?"),
            selection=selection,
            rows=[
                (each, records.belongings_of(each.row) if each.kind == "account" else None)
                for each in selection.records
            ],
            search_url=self._search_url(),
        )
        return TemplateResponse(self.request, "admin/trivia/site/people_erase.html", context)

    def _report(self, erased: Counter[str], selection: Selection) -> None:
        if not erased:
            text = gettext("Those rows had already been erased or renamed. Nothing more was done.")
            messages.warning(self.request, text)
            return
        counts = (text % {"count": erased[kind]} for kind, text in COUNTS.items() if erased[kind])
        messages.success(self.request, gettext("Erased: %(list)s.") % {"list": ", ".join(counts)})
        if selection.missing:
            text = ngettext(
                "%(count)d row was skipped, because it had already been erased or renamed.",
                "%(count)d rows were skipped, because they had already been erased or renamed.",
                selection.missing,
            )
            messages.warning(self.request, text % {"count": selection.missing})
        if erasing.is_unfinished():
            text = gettext("The last games and reports are still being deleted in the background.")
            messages.warning(self.request, text)


def _download(selection: Selection) -> HttpResponse:
    response = HttpResponse(exporting.write(selection), content_type="application/json")
    response["Content-Disposition"] = 'attachment; filename="personal-data.json"'
    return response
