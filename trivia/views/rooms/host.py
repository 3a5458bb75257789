"""The host's pages: opening a room, the big screen, the remote and the seats."""

from functools import cached_property
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.generic import TemplateView

from trivia.forms.quizzes.quizzes import NicknameForm
from trivia.forms.rooms.rooms import (
    DEFAULT_ROUNDS,
    ButtonForm,
    RemoteMarkForm,
    RoomForm,
    UndoVoidForm,
)
from trivia.forms.rooms.teams import MoveToTeamForm
from trivia.live import big_screen, remote
from trivia.live.screens import Parts, Screens, host_pass, remote_pass
from trivia.models import Room, Seat
from trivia.services import bank
from trivia.services.rooms import controls, opening, watching
from trivia.services.rooms.players import seating
from trivia.services.rooms.teams import choosing
from trivia.services.sittings import marking
from trivia.views.base import FormPage, PageMixin, is_from_script, local_url, shareable_url
from trivia.views.rooms.phone import InRoomLanguageMixin, invitation
from trivia.views.shared.language_notes import LanguageNoteMixin
from trivia.views.shared.permissions import HostRequiredMixin, OwnerOnlyMixin


class CreateView(LanguageNoteMixin, HostRequiredMixin, FormPage):
    form_class = RoomForm
    template_name = "rooms/create.html"
    all_in_english = gettext_noop("The bank’s questions are in English.")
    some_in_english = gettext_noop("Some or all of the bank’s questions are in English.")
    some_in_another = gettext_noop("Some or all of the bank’s questions are in another language.")

    def content_languages(self) -> set[str]:
        if self.request.GET.get("quiz"):
            return set()
        return bank.languages_of_game(None, "", DEFAULT_ROUNDS)

    def get_initial(self) -> dict[str, Any]:
        return {name: self.request.GET.get(name) for name in ("quiz", "format", "after", "group")}

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"host": self.account}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        still_open = Room.objects.filter(owner=self.account, pin__isnull=False).order_by("-pk")
        return super().get_context_data(still_open=still_open[:5], **kwargs)

    def form_valid(self, form: RoomForm) -> HttpResponse:
        room = opening.create(self.account, self.now, **form.arguments)
        # With a remote, that is where Play again was pressed.
        if (ended := form.arguments["after"]) and ended.has_remote:
            return redirect("rooms:remote", room.key)
        return redirect(room)


class OwnRoomMixin(OwnerOnlyMixin, PageMixin):
    @cached_property
    def room(self) -> Room:
        return controls.find(self.owner, self.kwargs["key"])

    def check_owner(self) -> object:
        return self.room

    def get_refusal_url(self) -> str:
        return self.room.controls_url


class ScreenView(OwnRoomMixin, InRoomLanguageMixin, TemplateView):
    template_name = "rooms/host.html"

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
    template_name = "rooms/remote.html"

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


class SeatsView(OwnRoomMixin, TemplateView):
    template_name = "rooms/seats.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        seats = self.room.seats.present().select_related("team").order_by("nickname_key")
        removed = self.room.seats.filter(nickname_key=None).order_by("nickname")
        return super().get_context_data(room=self.room, seats=seats, removed=removed, **kwargs)


class SeatView(OwnRoomMixin, FormPage):
    """Renames or moves a player, removes them or undoes that, or hands their seat over."""

    form_class = NicknameForm
    template_name = "rooms/seat.html"

    @cached_property
    def seat(self) -> Seat:
        return seating.find(self.room, self.kwargs["seat_id"])

    def get_initial(self) -> dict[str, Any]:
        return {"nickname": self.seat.nickname}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        move = MoveToTeamForm(self.room, initial={"team": self.seat.team_id})
        return super().get_context_data(room=self.room, seat=self.seat, move=move, **kwargs)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if "remove" in request.POST:
            seating.remove(self.room, self.seat.pk, self.now)
        elif "hand-over" in request.POST:
            seating.hand_over(self.room, self.seat.pk, self.now)
            text = _("The next device to join as “%s” gets that seat and its points.")
            messages.info(request, text % self.seat.nickname)
        elif "move" in request.POST:
            if (move := MoveToTeamForm(self.room, data=request.POST)).is_valid():
                choosing.move(self.room, self.seat.pk, move.cleaned_data["team"], self.now)
            else:
                messages.warning(request, _("That team is no longer in this room."))
            return redirect("rooms:teams", self.room.key)
        else:
            return super().post(request, *args, **kwargs)
        return redirect(self.room.controls_url)

    def form_valid(self, form: NicknameForm) -> HttpResponse:
        change = seating.undo_removal if "undo-removal" in self.request.POST else seating.rename
        change(self.room, self.seat.pk, form.cleaned_data["nickname"], self.now)
        return redirect(self.room.controls_url)
