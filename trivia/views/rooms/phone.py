"""Playing in a room. No session or account is involved."""

import json
import secrets
from contextlib import suppress
from datetime import datetime
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views import View
from django.views.generic import TemplateView

from trivia import languages, question_html
from trivia.forms.answers import answer_in, draft_in, draft_query, read_answer
from trivia.forms.rooms.buttons import OwnSeatForm
from trivia.live.phones import Phones
from trivia.live.screens import Screens
from trivia.models import Room
from trivia.rules.errors import BadInput, NotFound
from trivia.rules.kinds.base import Response
from trivia.services.rooms import answers, watching
from trivia.services.rooms.players import own_seat, seating
from trivia.services.sittings import questions
from trivia.views.base import PageMixin, is_from_script
from trivia.views.shared.invitations import JoinAddress

DEVICE_LIFETIME = 30 * 24 * 60 * 60


def device(request: HttpRequest) -> str:
    return seating.device_of(request.COOKIES.get(seating.COOKIE, ""))


def invitation(request: HttpRequest, room: Room) -> dict[str, str]:
    """The `address` to read out, and the `link` that has the PIN in it."""
    join = JoinAddress(request)
    return {"address": join.short, "link": join.link(room.pin)}


class DeviceCookieMixin(View):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        """Set the device cookie along with the form, so that a double tap takes only one seat."""
        if not request.COOKIES.get(seating.COOKIE):
            self.become_new_device()
        response = super().dispatch(request, *args, **kwargs)
        response.set_cookie(
            seating.COOKIE,
            request.COOKIES[seating.COOKIE],
            max_age=DEVICE_LIFETIME,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
        return response

    def become_new_device(self) -> None:
        """This leaves behind every seat that the browser has."""
        self.request.COOKIES[seating.COOKIE] = secrets.token_urlsafe(24)


class InRoomLanguageMixin(View):
    """The page around a room's screen, and its refusals, are in the same language as the screen."""

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        # The middleware ends this, once the response has been rendered.
        with suppress(NotFound):
            translation.activate(languages.usable(questions.language_of(kwargs["key"])))
        return super().dispatch(request, *args, **kwargs)


class PhoneMixin(InRoomLanguageMixin, PageMixin):
    def look(self) -> tuple[Screens | None, dict[str, Any]]:
        """The room's screens and this browser's message, which has no parts if it has no seat."""
        state, own = watching.state_of(self.kwargs["key"], self.now), device(self.request)
        if state is None:
            return None, {"parts": None}
        screens, query = Screens(state, self.now), self.request.GET
        # A pub team can answer any question of the section, so its draft says which it is for.
        draft = answer_in(query) if screens.room.has_teams else {}
        if not screens.room.is_pub_quiz and "round" in query:
            draft = dict(draft_in(query, screens.room.round))
        phones = Phones(screens, [own], draft)
        if (player := phones.players[own]) and player.is_away:
            own_seat.arrive(screens.room.key, own, self.now)
        parts = phones.parts(own)
        return screens, screens.message(parts) if parts else {"parts": None}


class PhoneFormMixin(PhoneMixin):
    def done(self) -> HttpResponse:
        if is_from_script(self.request):
            return JsonResponse(self.look()[1])
        return redirect(self.get_refusal_url())

    def refuse(self, reason: str) -> HttpResponse:
        if is_from_script(self.request):
            # The screen goes with the refusal, so that the phone shows what was really stored.
            _screens, message = self.look()
            return JsonResponse(message | {"message": reason}, status=409)
        messages.warning(self.request, reason)
        # A browser would keep the form's own fragment, and scroll the message out of sight.
        return redirect(f"{self.get_refusal_url()}?{draft_query(self.request.POST)}#top")

    def get_refusal_url(self) -> str:
        return reverse("rooms:play", args=[self.kwargs["key"]])


class PlayView(PhoneMixin, TemplateView):
    template_name = "rooms/phone/page.html"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        screens, message = self.look()
        if is_from_script(request):
            return JsonResponse(message)
        if screens and message["parts"]:
            room = screens.room
            if room.next_key and seating.has_seat(room.next_key, device(request)):
                return redirect("rooms:play", room.next_key)
            extra = invitation(request, room) if "host" in message["parts"] else {}
            return self.render_to_response({"room": room, "live": message, **extra})
        seat = seating.seat_of(screens.room, device(request)) if screens else None
        translation.activate(languages.asked_for(request))  # The message is for the join page.
        if seat and seat.is_removed:
            messages.warning(request, _("The host has removed you from this room."))
        else:
            messages.info(request, _("This browser has no seat in that room. Join with its PIN."))
        return redirect("join")


def sent_in(fields: QueryDict, key: str, device: str, arrived_at: datetime) -> answers.Sent:
    """Call this in the room's language, which decides whether 1.000 is one or a thousand."""
    try:
        return answers.Sent(key, device, arrived_at, *read_answer(fields))
    except ValidationError:
        raise BadInput(gettext_noop("That is not one of the choices.")) from None


def acknowledgement(fields: QueryDict, sent: answers.Sent, response: Response) -> bytes:
    """The body of the reply to a script. If it asks, the player sees how the answer was read."""
    if "echo" not in fields:
        return b""
    card = questions.card_of(sent.key, sent.round)
    return json.dumps({"given": question_html.you_answered(card, response)}).encode()


class AnswerView(PhoneFormMixin):
    def post(self, request: HttpRequest, key: str) -> HttpResponse:
        sent = sent_in(request.POST, key, device(request), self.now)
        response = answers.answer(sent)
        if not is_from_script(request):
            return redirect("rooms:play", key)
        if body := acknowledgement(request.POST, sent, response):
            return HttpResponse(body, content_type="application/json")
        return HttpResponse(status=204)


class MoveView(PhoneFormMixin):
    """Like an answer, but the reply is the phone's screen, which shows what came of the move."""

    def post(self, request: HttpRequest, key: str) -> HttpResponse:
        answers.answer(sent_in(request.POST, key, device(request), self.now))
        return self.done()


class OwnSeatView(PhoneFormMixin):
    """A player's avatar, team, joker and votes."""

    def post(self, request: HttpRequest, key: str) -> HttpResponse:
        form, own, now = OwnSeatForm(request.POST), device(request), self.now
        if not form.is_valid():
            raise BadInput(gettext_noop("That is not one of the choices."))
        sent = form.cleaned_data
        if sent["team"]:
            own_seat.pick_team(key, own, sent["team"], now)
        elif "team_code" in form.data:
            own_seat.enter_team(key, own, sent["team_code"], request.META["REMOTE_ADDR"], now)
        elif "team_name" in form.data:
            own_seat.make_team(key, own, sent["team_name"], now)
        elif "leave" in form.data:
            own_seat.leave_team(key, own, now)
        elif section := sent["joker"] or sent["no_joker"]:
            own_seat.play_joker(key, own, section, now, is_played=bool(sent["joker"]))
        elif "avatar" in form.data:
            own_seat.reroll_avatar(key, own, now)
        elif sent["vote"]:
            digest, verdict = sent["vote"].split()
            own_seat.vote(key, own, now, digest=digest, is_accepted=verdict == "yes")
        return self.done()


class NoStreamView(View):
    """Under a WSGI server there is no stream. This reply sends pages straight to polling."""

    def get(self, request: HttpRequest, key: str) -> HttpResponse:
        return HttpResponse(status=204)
