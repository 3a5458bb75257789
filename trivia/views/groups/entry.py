"""The buttons on a member's own page: Done, and linking the member to an account."""

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from trivia.models import Member
from trivia.rules.errors import NotAllowed
from trivia.services.groups import entry
from trivia.services.rooms.players import seating
from trivia.views.base import AccountRequiredMixin, PageMixin
from trivia.views.groups import access


class ButtonView(PageMixin):
    def get(self, request: HttpRequest) -> HttpResponse:
        """Signing in leads back here if the session had ended before the press."""
        return redirect(self.get_refusal_url())

    def get_refusal_url(self) -> str:
        return reverse("members:own-page")


class DoneView(ButtonView):
    def post(self, request: HttpRequest) -> HttpResponse:
        # A linked account would let the next person in without any code.
        if self.player and self.player.memberships.filter(group__owner__isnull=False).exists():
            auth.logout(request)
        messages.success(request, _("Done. The next person can type their code."))
        response = redirect("join")
        response.delete_cookie(access.COOKIE)
        response.delete_cookie(seating.COOKIE)
        return response


class AccountButtonView(AccountRequiredMixin, ButtonView):
    def posted_member(self, members: list[Member]) -> Member | None:
        """The form names its member, because another tab may have typed another code since."""
        sent = self.request.POST.get("member")
        return next((each for each in members if str(each.pk) == sent), None)


class LinkView(AccountButtonView):
    def post(self, request: HttpRequest) -> HttpResponse:
        member = self.posted_member(access.members_at(request))
        if member is None:
            raise NotAllowed(gettext_noop("Nothing was linked: type that member’s code again."))
        entry.link_to_account(member, self.account)
        messages.success(request, _("%(name)s is linked to your account.") % {"name": member})
        response = redirect("members:own-page")
        # Without the code, the page shows all of the account's members, and signing out is enough.
        response.delete_cookie(access.COOKIE)
        return response


class UnlinkView(AccountButtonView):
    def post(self, request: HttpRequest) -> HttpResponse:
        if member := self.posted_member(list(self.account.memberships.all())):
            entry.unlink_from_account(member.pk, self.account)
            text = _("%(name)s is no longer linked to your account. The code still works.")
            messages.success(request, text % {"name": member})
        return redirect("members:own-page")
