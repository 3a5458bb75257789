"""The one way in: a room's PIN, or a member's code."""

from typing import Any
from urllib.parse import quote, unquote, urlencode

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from trivia.forms.rooms.joining import MAX_PIN_OR_CODE, JoinForm
from trivia.models import Member
from trivia.rules.errors import BadInput, TooOften
from trivia.rules.groups import looks_like_code
from trivia.services.groups import entry
from trivia.services.rooms.players import member_seats, seating
from trivia.views.base import FormPage, local_url
from trivia.views.groups import access
from trivia.views.rooms.phone import DeviceCookieMixin, device
from trivia.wording import wording

# This carries a code over one redirect, which takes it out of the address bar.
LINKED_CODE = "linked_code"
LINKED_CODE_SECONDS = 60


class JoinView(DeviceCookieMixin, FormPage):
    form_class = JoinForm
    template_name = "rooms/joining/join.html"

    @property
    def next_url(self) -> str:
        sent = self.request.POST.get("next") or self.request.GET.get("next")
        return local_url(self.request, sent, default="")

    def get_initial(self) -> dict[str, Any]:
        return {"pin": self.request.GET.get("pin", "")}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        context = super().get_context_data(**kwargs)
        typed = context["form"]["pin"].value() or ""
        pin = "" if looks_like_code(typed) else typed[:MAX_PIN_OR_CODE]
        # The offer is made for every PIN, because this page must not show which ones are in use.
        back = pin and f"{self.request.path}?{urlencode({'pin': pin})}"
        return context | {"wants_code": self.next_url and not pin, "back_after_code": back}

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        typed = request.GET.get("pin", "").strip()[:MAX_PIN_OR_CODE]
        if looks_like_code(typed):
            return self._hide_code(typed)
        linked = unquote(request.COOKIES.get(LINKED_CODE, ""))
        if not typed and looks_like_code(linked):
            form = JoinForm(data={"pin": linked})
            response = self.form_valid(form) if form.is_valid() else self.form_invalid(form)
            response.delete_cookie(LINKED_CODE, path=request.path)
            return response
        room = seating.room_with(typed)
        member = access.member_of(self.request, room.group_id) if room else None
        if room and seating.is_seated(room, device(request), member):
            return redirect("rooms:play", room.key)
        if member:
            return render(request, "rooms/joining/as_member.html", {"member": member, "room": room})
        return super().get(request, *args, **kwargs)

    def form_valid(self, form: JoinForm) -> HttpResponse:
        own, typed = device(self.request), form.cleaned_data["pin"]
        address = self.request.META["REMOTE_ADDR"]
        try:
            if looks_like_code(typed):
                return self._enter(entry.find_by_code(typed, own, address, self.now))
            room = seating.find_room_by_pin(typed, own, address, self.now)
        except (BadInput, TooOften) as refusal:
            form.add_error("pin", wording(refusal))
            response = self.form_invalid(form)
            if isinstance(refusal, TooOften):
                response.status_code, response["Retry-After"] = 429, refusal.params["seconds"]
            return response
        if "pin_only" in self.request.POST:
            # The PIN box has no field for a nickname, so the next page asks for that.
            return redirect(f"{self.request.path}?pin={room.pin}")
        if member := access.member_of(self.request, room.group_id):
            member_seats.join(room, member, own, self.now)
        else:
            seating.join(room, own, form.cleaned_data["nickname"], self.now)
        return redirect("rooms:play", room.key)

    def _hide_code(self, typed: str) -> HttpResponse:
        query = f"?{urlencode({'next': self.next_url})}" if self.next_url else ""
        response = HttpResponseRedirect(self.request.path + query)
        response.set_cookie(
            LINKED_CODE,
            quote(typed),
            max_age=LINKED_CODE_SECONDS,
            path=self.request.path,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
        return response

    def _enter(self, member: Member) -> HttpResponse:
        request = self.request
        earlier = access.members_at(request)
        is_switch = bool(earlier) and member not in earlier
        if is_switch and request.method != "POST":
            return render(
                request,
                "rooms/joining/switch_member.html",
                {"member": member, "earlier": earlier[0]},
            )
        if is_switch or member_seats.holds_seat_of_another(device(request), member):
            self.become_new_device()
        if self.next_url:
            # Any link can lead here, and only the member's own page is sure to name them.
            messages.success(request, _("You are here as %(name)s.") % {"name": member})
        response = HttpResponseRedirect(self.next_url or reverse("members:own-page"))
        access.remember(response, member)
        return response
