"""The host's list of a room's players, and the page of each."""

from functools import cached_property
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.generic import TemplateView

from trivia.forms.quizzes.quizzes import NicknameForm
from trivia.forms.rooms.teams import MoveToTeamForm
from trivia.models import Seat
from trivia.services.rooms.players import seating
from trivia.services.rooms.teams import choosing
from trivia.views.base import FormPage
from trivia.views.rooms.host import OwnRoomMixin


class SeatsView(OwnRoomMixin, TemplateView):
    template_name = "rooms/manage/seats.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        seats = self.room.seats.present().select_related("team").order_by("nickname_key")
        removed = self.room.seats.filter(nickname_key=None).order_by("nickname")
        return super().get_context_data(room=self.room, seats=seats, removed=removed, **kwargs)


class SeatView(OwnRoomMixin, FormPage):
    """Renames or moves a player, removes them or undoes that, or hands their seat over."""

    form_class = NicknameForm
    template_name = "rooms/manage/seat.html"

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
