"""The form with which a host opens a room."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_noop

from trivia.forms.rooms.opening import DEFAULT_ROUNDS, RoomForm
from trivia.models import Room
from trivia.services import bank
from trivia.services.rooms import opening
from trivia.views.base import FormPage
from trivia.views.shared.language_notes import LanguageNoteMixin
from trivia.views.shared.permissions import HostRequiredMixin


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
