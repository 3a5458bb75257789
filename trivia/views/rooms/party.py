"""Play with friends: opening a party, and the buttons on its host's phone."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect

from trivia.forms.rooms.buttons import ButtonForm
from trivia.forms.rooms.party import PartyForm
from trivia.models import Room
from trivia.rules.nicknames import MAX_LENGTH
from trivia.services.accounts import hosts
from trivia.services.rooms import controls, party
from trivia.services.rooms.players import own_seat
from trivia.views.base import FormPage
from trivia.views.rooms.phone import DeviceCookieMixin, PhoneFormMixin, device
from trivia.views.shared.language_notes import LanguageNoteMixin
from trivia.wording import wording

OPEN_ROOMS_SHOWN = 3


class StartView(LanguageNoteMixin, DeviceCookieMixin, FormPage):
    form_class = PartyForm
    template_name = "rooms/party.html"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not hosts.may_host_party(self.player):
            raise PermissionDenied(wording(hosts.refusal()))
        return super().dispatch(request, *args, **kwargs)

    def content_languages(self) -> set[str]:
        return party.languages_asked()

    def get_initial(self) -> dict[str, Any]:
        name = self.player.username if self.player and not self.player.is_guest else ""
        again = {
            key: self.request.GET[key] for key in ("after", "minutes") if key in self.request.GET
        }
        return {"nickname": name[:MAX_LENGTH], **again}

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"host": self.player}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        own = Room.objects.filter(seats__device=device(self.request), seats__is_host=True)
        still_open = own.filter(pin__isnull=False).order_by("-pk")[:OPEN_ROOMS_SHOWN]
        return super().get_context_data(still_open=still_open, **kwargs)

    def form_valid(self, form: PartyForm) -> HttpResponse:
        host, own = self.player_or_new_guest(), device(self.request)
        room = party.start(host, own, self.network, self.now, **form.arguments)
        return redirect("rooms:play", room.key)


class ButtonView(PhoneFormMixin):
    def post(self, request: HttpRequest, key: str) -> HttpResponse:
        room, form = own_seat.hosted_room(key, device(request)), ButtonForm(request.POST)
        if "again" in request.POST:
            party.again(room, device(request), self.network, self.now)
        elif form.is_valid():
            controls.press(room, self.now, **form.cleaned_data)
        return self.done()
