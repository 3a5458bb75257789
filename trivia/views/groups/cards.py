"""Printing, downloading and replacing the codes of a group's members, or of one of them."""

from functools import cached_property
from typing import Any

from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.generic import TemplateView

from trivia.forms.groups.groups import ReplaceCodesForm
from trivia.models import Member
from trivia.services.groups import roster
from trivia.views.base import FormPage
from trivia.views.groups.base import OwnGroupMixin
from trivia.views.shared.downloads import download_table
from trivia.views.shared.invitations import JoinAddress
from trivia.views.shared.paging import page_of

# Each QR code takes about a millisecond to draw.
CARDS_PER_PAGE = 200


class CodesMixin(OwnGroupMixin):
    @cached_property
    def member(self) -> Member | None:
        """It is None on a page for the whole group."""
        member_id = self.kwargs.get("member_id")
        return None if member_id is None else roster.find(self.group, member_id)

    @cached_property
    def members(self) -> list[Member]:
        return [self.member] if self.member else roster.by_name(self.group)

    def check_owner(self) -> object:
        return self.member or self.group

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(member=self.member, **kwargs)


class CardsView(CodesMixin, TemplateView):
    template_name = "groups/cards.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        join = JoinAddress(self.request)
        page = page_of(self.members, self.request, CARDS_PER_PAGE)
        return super().get_context_data(
            page=page,
            cards=[(member, join.link(member.code)) for member in page.rows],
            total=len(self.members),
            link=join.url,
            address=join.short,
            **kwargs,
        )


class DownloadView(CodesMixin):
    def get(self, request: HttpRequest, key: str) -> FileResponse:
        rows = [("name", "code"), *((each.name, each.written_code) for each in self.members)]
        return download_table(rows, f"{self.group.title} codes", "csv")


class ReplaceView(CodesMixin, FormPage):
    form_class = ReplaceCodesForm
    template_name = "groups/replace_codes.html"

    def get_initial(self) -> dict[str, Any]:
        return {"codes_seen": " ".join(map(roster.fingerprint, self.members))}

    def form_valid(self, form: ReplaceCodesForm) -> HttpResponse:
        seen = form.cleaned_data["codes_seen"] or self.get_initial()["codes_seen"]
        roster.replace_codes(self.group, set(seen.split()), self.now)
        if self.member:
            messages.success(self.request, _("This is the new code. The old one no longer works."))
        else:
            messages.success(
                self.request, _("These are the new codes. The old ones no longer work.")
            )
        return redirect(reverse("groups:cards", kwargs=self.kwargs))
