"""Which member a browser acts as. A cookie holds their code, so they never sign in."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from trivia.models import Member

COOKIE = "member"
_SALT = "trivia.member"


def members_at(request: HttpRequest) -> list[Member]:
    """Whom this browser may act as: the member whose code it has, or else its account's members.

    The code is looked up each time, so a replaced one stops working at once.
    """
    code = request.get_signed_cookie(COOKIE, "", salt=_SALT)
    members = Member.objects.filter(group__owner__isnull=False).select_related("group")
    if code and (found := list(members.filter(code=code))):
        return found
    is_account = request.user.is_authenticated and not request.user.is_guest
    return list(members.filter(account=request.user.pk).order_by("pk")) if is_account else []


def member_of(request: HttpRequest, group_id: int | None) -> Member | None:
    """Without a group this costs no query, and does not read the session."""
    members = members_at(request) if group_id else []
    return next((each for each in members if each.group_id == group_id), None)


def ask_for_code(request: HttpRequest, then: str) -> HttpResponse:
    messages.info(request, _("That page is for the members of a group. Type your own code."))
    return redirect(f"{reverse('join')}?{urlencode({'next': then})}")


def remember(response: HttpResponseBase, member: Member) -> None:
    """The cookie ends with the browser, which may be on a shared computer."""
    response.set_signed_cookie(
        COOKIE,
        member.code,
        salt=_SALT,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
