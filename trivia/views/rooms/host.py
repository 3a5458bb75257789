"""The host's screens: the big screen and the remote."""

from functools import cached_property
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.generic import TemplateView

from trivia.forms.rooms.buttons import ButtonForm, RemoteMarkForm, UndoVoidForm
from trivia.live import big_screen, remote
from trivia.live.screens import Parts, Screens, host_pass, remote_pass
from trivia.models import Room
from trivia.services.rooms import controls, watching
from trivia.services.rooms.players import seating
from trivia.services.sittings import marking
from trivia.views.base import PageMixin, is_from_script, local_url, shareable_url
from trivia.views.rooms.phone import InRoomLanguageMixin, invitation
from trivia.views.shared.permissions import OwnerOnlyMixin


class OwnRoomMixin(OwnerOnlyMixin, PageMixin):
    @cached_property
    def room(self) -> Room:
        return controls.find(self.owner, self.kwargs["key"])

    def check_owner(self) -> object:
        return self.room

    def get_refusal_url(self) -> str:
        return self.room.controls_url


class ScreenView(OwnRoomMixin, InRoomLanguageMixin, TemplateView):
    template_name = "rooms/big_screen/page.html"

    def screens(self) -> Screens:
        state = watching.state_of(self.room.key, self.now)
        if state is None:
            raise Http404
        return Screens(state, self.now)

    def parts(self, screens: Screens) -> Parts:
        return big_screen.parts(screens)

    def stream_query(self) -> str:
        return f"?host={host_pass(self.room.key)}"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        screens = self.screens()
        message = screens.message(self.parts(screens))
        if is_from_script(request):
            return JsonResponse(message)
        return self.render_to_response(
            {
                "room": screens.room,
                "live": message,
                "stream_query": self.stream_query(),
                **invitation(request, screens.room),
                "remote_link": shareable_url(
                    request, reverse("rooms:remote", args=[self.room.key])
                ),
            }
        )

    def post(self, request: HttpRequest, key: str) -> HttpResponse:
        form, undo_form = ButtonForm(request.POST), UndoVoidForm(request.POST)
        mark_form = RemoteMarkForm(request.POST)
        if (names := request.POST.get("names")) is not None:
            seating.generate_names(self.room, self.now, is_on=names == "generated")
        elif undo_form.is_valid():
            controls.undo_void(self.room, undo_form.cleaned_data["unvoid"], self.now)
        elif mark_form.is_valid():
            marking.mark(self.room, now=self.now, **mark_form.cleaned_data["mark"])
        elif form.is_valid():
            controls.press(self.room, self.now, **form.cleaned_data)
        return redirect(local_url(request, request.POST.get("next"), request.path))

    def get_refusal_url(self) -> str:
        return self.request.path

    def refuse(self, reason: str) -> HttpResponse:
        if is_from_script(self.request):
            screens = self.screens()
            return JsonResponse(screens.message(self.parts(screens)) | {"message": reason})
        return super().refuse(reason)


class RemoteView(ScreenView):
    template_name = "rooms/remote/page.html"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        # The host arrives by a QR code, on a phone that may not be signed in.
        is_signed_in = request.user.is_authenticated and not request.user.is_guest
        if not is_signed_in and not is_from_script(request):
            return redirect_to_login(request.path)
        return super().dispatch(request, *args, **kwargs)

    def check_owner(self) -> object:
        # The remote shows the answers, and a party's host plays too.
        if self.room.party:
            raise Http404
        return self.room

    def parts(self, screens: Screens) -> Parts:
        return remote.parts(screens)

    def stream_query(self) -> str:
        return f"?remote={remote_pass(self.room.key)}"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not (self.room.has_remote or is_from_script(request)):
            controls.press(self.room, self.now, button="hide-controls", step="")
        return super().get(request, *args, **kwargs)
