"""The host's pages for a room's teams, their points and tie-breaks."""

from functools import cached_property
from typing import Any

from django.contrib import messages
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.formats import get_format
from django.utils.translation import gettext as _
from django.views.generic import TemplateView

from trivia.forms.answers import in_page_language
from trivia.forms.rooms import teams as forms
from trivia.models import Team
from trivia.rules.errors import AlreadyMoved, NotFound, Refusal
from trivia.services.rooms.teams import dealing, editing, scoring, tie_breaks
from trivia.services.sittings import questions, team_totals
from trivia.views.base import FormPage
from trivia.views.rooms.host import OwnRoomMixin
from trivia.wording import wording


class SeveralFormsView(OwnRoomMixin, TemplateView):
    """A page with several forms. The button sends its form's name as `action`."""

    def check_owner(self) -> object:
        if not self.room.has_teams:
            raise Http404
        return self.room

    def get_forms(self, data: Any) -> dict[str, Form]:
        raise NotImplementedError

    def act(self, action: str, form: Any) -> str:
        """Carry out a valid form, and return what to tell the host."""
        raise NotImplementedError

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**self.get_forms(None) | kwargs, room=self.room)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        action = request.POST.get("action", "")
        if (form := self.get_forms(request.POST).get(action)) is None:
            messages.warning(request, _("Nothing was saved: that form no longer applies."))
            return redirect(request.path)
        try:
            if form.is_valid():
                messages.success(request, self.act(action, form))
                return redirect(request.path)
        except NotFound:
            raise
        except AlreadyMoved as refusal:
            messages.warning(request, wording(refusal))
            return redirect(request.path)
        except Refusal as refusal:
            form.add_error(None, wording(refusal))
        return self.render_to_response(self.get_context_data(**{action: form}))


class TeamsView(SeveralFormsView):
    template_name = "rooms/manage/teams.html"

    def get_forms(self, data: Any) -> dict[str, Form]:
        return {"add": forms.TeamNameForm(data), "deal": forms.DealForm(data), "choose": Form(data)}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        room = self.room
        standings = team_totals.current(room)
        return super().get_context_data(
            standings=standings,
            empty=room.teams.present().exclude(pk__in=[each.team.pk for each in standings]),
            removed=room.teams.filter(name_key=None),
            **kwargs,
        )

    def act(self, action: str, form: Any) -> str:
        if action == "add":
            editing.add(self.room, form.cleaned_data["name"], self.now)
            return _("The team is added.")
        count = form.cleaned_data.get("team_count")
        dealing.deal(self.room, count, self.now)
        return _("The teams are dealt.") if count else _("Players choose their own teams.")


class TeamView(SeveralFormsView):
    template_name = "rooms/manage/team.html"

    @cached_property
    def team(self) -> Team:
        return editing.find(self.room, self.kwargs["team_id"])

    def get_forms(self, data: Any) -> dict[str, Form]:
        found = {
            "rename": forms.TeamNameForm(data, initial={"name": self.team.name}),
            "adjust": forms.AdjustmentForm(data),
            "undo": forms.UndoAdjustmentForm(data),
            "remove": Form(data),
        }
        if self.room.is_pub_quiz:
            found["paper"] = forms.PaperScoresForm(self.room, self.team, data=data)
        if self.team.pk in self.room.tied_teams:
            found["guess"] = forms.GuessForm(data, initial=self._stored_guess())
        return found

    def _stored_guess(self) -> dict[str, object]:
        round = self.room.round
        stored = team_totals.guesses(self.room, round)[self.team.pk] or ""
        kind = questions.card_of(self.room.key, round).kind
        return {"round": round, "text": kind.localized(stored, get_format("DECIMAL_SEPARATOR"))}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        room, team = self.room, self.team
        return super().get_context_data(
            team=team,
            members=team.seats.present().order_by("nickname_key"),
            adjustments=team.adjustments.filter(section=None).order_by("pk"),
            tie_break=questions.card_of(room.key, room.round) if room.tied_teams else None,
            **kwargs,
        )

    def act(self, action: str, form: Any) -> str:
        room, pk, now = self.room, self.team.pk, self.now
        match action:
            case "rename":
                editing.rename(room, pk, form.cleaned_data["name"], now)
            case "remove":
                editing.remove(room, pk, now)
                return _("The team is removed.")
            case "adjust":
                scoring.adjust(self.owner, room, pk, now, **form.arguments)
            case "undo":
                scoring.undo_adjustment(room, pk, form.cleaned_data["adjustment"], now)
            case "paper":
                scoring.enter_paper_scores(room, pk, form.changed_scores, now)
                if "joker" in form.changed_data:
                    scoring.set_joker(room, pk, form.cleaned_data["joker"], now)
            case "guess":
                guess = in_page_language({"text": [form.cleaned_data["text"]]})
                tie_breaks.enter_guess(room, pk, form.cleaned_data["round"], guess, now)
        return _("Saved.")


class TieBreakView(OwnRoomMixin, FormPage):
    form_class = forms.TieBreakForm
    template_name = "rooms/manage/tie_break.html"

    def get_initial(self) -> dict[str, Any]:
        return {"step": self.room.step}

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        tie_breaks.tie_to_settle(self.room)
        return super().get(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        tied = team_totals.highest_tie(team_totals.current(self.room))
        return super().get_context_data(room=self.room, tied=tied, **kwargs)

    def form_valid(self, form: forms.TieBreakForm) -> HttpResponse:
        sent = form.cleaned_data
        tie_breaks.ask(self.room, sent["card"], self.now, step=sent["step"])
        return redirect(self.room.controls_url)
