from functools import cached_property
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.generic import TemplateView

from trivia.forms.quizzes import AssignForm, NicknameForm
from trivia.models import Assignment, ListedQuestion, Seat, TriviaGame, Turn
from trivia.rules.kinds import KINDS
from trivia.rules.questions import DEFAULT_VALUE
from trivia.services.clues import assignments
from trivia.services.sittings import result_links
from trivia.views.base import FormPage, PageMixin, shareable_url
from trivia.views.clues.results import add_spreads, summary
from trivia.views.permissions import OwnerOnlyMixin
from trivia.views.quizzes.library import OwnQuizMixin


class AssignView(OwnQuizMixin, FormPage):
    form_class = AssignForm
    template_name = "quizzes/assign.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        kinds = [name for name, kind in KINDS.items() if kind.takes_moves]
        room_only = self.quiz.questions.filter(kind__in=kinds).count()
        return super().get_context_data(room_only=room_only, **kwargs)

    def form_valid(self, form: AssignForm) -> HttpResponse:
        return redirect(assignments.create(self.quiz, **form.arguments))


class ManageView(OwnerOnlyMixin, PageMixin, TemplateView):
    """Shows the link to share. With `?close` it asks for confirmation, and a POST closes it."""

    @cached_property
    def assignment(self) -> Assignment:
        return assignments.find(self.kwargs["key"], owner=self.owner)

    def check_owner(self) -> object:
        return self.assignment

    def get_template_names(self) -> list[str]:
        is_asking = "close" in self.request.GET and not self.assignment.is_closed(self.now)
        return ["quizzes/close_assignment.html" if is_asking else "quizzes/assignment.html"]

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        link = shareable_url(self.request, reverse("assignments:join", args=[self.assignment.key]))
        return super().get_context_data(assignment=self.assignment, link=link, **kwargs)

    def post(self, request: HttpRequest, key: str) -> HttpResponse:
        assignments.close(self.assignment, self.now)
        messages.info(request, _("The assignment is closed."))
        return redirect(self.assignment)


class JoinView(FormPage):
    form_class = NicknameForm
    template_name = "clues/assignment_start.html"

    @cached_property
    def assignment(self) -> Assignment:
        return assignments.find(self.kwargs["key"])

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        attempt = self.player and assignments.attempt_at(self.player, self.assignment)
        if attempt and attempt.game:
            return redirect(attempt.game)
        return super().get(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        listed = self.assignment.question_list.questions
        has_other_values = listed.exclude(shown__value=DEFAULT_VALUE).exists()
        return super().get_context_data(
            assignment=self.assignment, has_other_values=has_other_values, **kwargs
        )

    def form_valid(self, form: NicknameForm) -> HttpResponse:
        # The link is looked up first, so that a bad link does not create a guest.
        key = self.assignment.key
        return redirect(
            assignments.join(self.player_or_new_guest(), key, self.now, **form.cleaned_data)
        )


class ResultView(PageMixin):
    """Shows a participant's result to whoever has its link, once the assignment has closed."""

    def get(self, request: HttpRequest, seat_id: int, signature: str) -> HttpResponse:
        seat = result_links.find(seat_id, signature)
        assignment = seat.sitting.assignment
        context: dict[str, Any] = {"seat": seat, "assignment": assignment}
        if not assignment.is_closed(self.now):
            return render(request, "clues/result_awaited.html", context)
        context |= _whole_quiz(assignment.question_list_id, result_links.turns_of(seat))
        return render(request, "clues/linked_result.html", context)


def result(request: HttpRequest, game: TriviaGame, turns: list[Turn]) -> dict[str, Any]:
    seat = Seat.objects.filter(game=game.pk).select_related("sitting").first()
    context: dict[str, Any] = {"seat": seat}
    if seat and game.user.is_guest:
        path = reverse("assignments:result", args=[seat.pk, result_links.signature(seat)])
        context["result_link"] = shareable_url(request, path)
    return context | _whole_quiz(game.question_list_id, turns)


def _whole_quiz(question_list_id: int | None, answered: list[Turn]) -> dict[str, Any]:
    """Sum up an attempt. The questions that it never reached count, and show as unanswered."""
    missed = ListedQuestion.objects.filter(question_list=question_list_id, round__gt=len(answered))
    unanswered = [Turn(round=each.round, shown=each.shown) for each in missed.order_by("round")]
    if question_list_id:
        add_spreads(question_list_id, answered)
    return summary(answered + unanswered) | {"answered": len(answered)}
