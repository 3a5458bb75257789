"""Starting an assignment, and its results, for the players."""

from functools import cached_property
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from trivia.arrival import arrival_time
from trivia.forms.assignments import StartForm
from trivia.games import ASSIGNMENT
from trivia.models import Assignment, Attempt, Game, ListedQuestion, Member, Seat, TriviaGame, Turn
from trivia.services.clues import assignments
from trivia.services.clues.assignments import rows
from trivia.services.sittings.reports import result_links
from trivia.views.base import FormPage, PageMixin, shareable_url
from trivia.views.clues.results import add_spreads, summary
from trivia.views.groups.access import ask_for_code, member_of


class JoinView(FormPage):
    form_class = StartForm
    template_name = "clues/assignment_start.html"

    @cached_property
    def assignment(self) -> Assignment:
        return assignments.find(self.kwargs["key"])

    @cached_property
    def member(self) -> Member | None:
        return member_of(self.request, self.assignment.group_id)

    @cached_property
    def attempt(self) -> Attempt | None:
        player = self.member.player if self.member else self.player
        return assignments.attempt_at(player, self.assignment) if player else None

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if self.assignment.group_id and not self.member:
            return ask_for_code(request, request.path)
        if self.attempt and self.attempt.game:
            return self.go_to(self.attempt.game)
        return super().get(request, *args, **kwargs)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if self.assignment.group_id and not self.member:
            return ask_for_code(request, request.path)
        return super().post(request, *args, **kwargs)

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"asks_nickname": not (self.member or self.attempt)}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        assignment, member = self.assignment, self.member
        extension = assignment.extension_of(member.pk if member else None)
        closes_at = assignment.closes_for(extension)
        return super().get_context_data(
            assignment=assignment,
            member=member,
            closes_at=closes_at,
            is_closed=assignment.is_closed(self.now, extension),
            minutes=assignment.minutes_for(extension),
            has_clues=assignment.question_list.questions.exclude(shown__clues=[]).exists(),
            **kwargs,
        )

    def form_valid(self, form: StartForm) -> HttpResponse:
        key, attempt = self.assignment.key, form.cleaned_data["attempt"] or 1
        if self.member:
            return self.go_to(
                assignments.join_as_member(self.member, key, self.now, attempt=attempt)
            )
        player, nickname = self.player_or_new_guest(), form.cleaned_data.get("nickname", "")
        return self.go_to(
            assignments.join(player, key, self.now, nickname=nickname, attempt=attempt)
        )

    def go_to(self, game: Game) -> HttpResponse:
        return redirect("assignments:attempt", game.key) if self.member else redirect(game)


class ResultView(PageMixin):
    """Shows a participant's result to whoever has its link, once the assignment has closed."""

    def get(self, request: HttpRequest, seat_id: int, signature: str) -> HttpResponse:
        seat = result_links.find(seat_id, signature)
        assignment = seat.sitting.assignment
        context: dict[str, Any] = {"seat": seat, "assignment": assignment}
        if not assignment.is_over(self.now):
            return render(request, "clues/result_awaited.html", context)
        turns = result_links.turns_of(seat)
        context |= _whole_quiz(assignment.question_list_id, seat.dealt_rounds, turns)
        return render(request, "clues/linked_result.html", context)


def is_own_attempt(request: HttpRequest, key: str) -> bool:
    """A guest who came by an assignment's link plays it on the clue game's pages."""
    user = request.user
    return user.is_authenticated and user.games.filter(key=key, kind=ASSIGNMENT.kind).exists()


def result(request: HttpRequest, game: TriviaGame, turns: list[Turn]) -> dict[str, Any]:
    now = arrival_time(request)
    seat = Seat.objects.filter(game=game.pk).select_related("sitting").first()
    assignment = Assignment.objects.filter(question_list=game.question_list_id).first()
    context = _whole_quiz(game.question_list_id, game.listed_rounds, turns)
    context |= {"seat": seat, "assignment": assignment, "is_closed": True}
    if assignment and assignment.owner_id and not assignment.is_over(now):
        # The player may yet get more time, so the questions that they did not reach stay hidden.
        context |= {"turns": turns, "is_closed": False}
    if assignment and assignment.owner_id:
        context["is_dropped"] = seat is None
    if seat and assignment:
        extension = assignment.extension_of(seat.member_id)
        latest = rows.attempts_of(seat).select_related("game").last() or seat
        has_more = latest.attempt < assignment.attempts and not latest.is_under_way
        if has_more and not assignment.is_closed(now, extension):
            minutes = assignment.minutes_for(extension)
            context |= {"next_attempt": latest.attempt + 1, "minutes": minutes}
    if seat and game.user.is_guest and not seat.sitting.group_id:
        path = reverse("assignments:result", args=[seat.pk, result_links.signature(seat)])
        context["result_link"] = shareable_url(request, path)
    return context


def _whole_quiz(
    question_list_id: int | None, listed_rounds: list[int] | None, answered: list[Turn]
) -> dict[str, Any]:
    """Sum up an attempt. The questions that it never reached count, and show as unanswered."""
    listed = ListedQuestion.objects.filter(question_list=question_list_id)
    rounds = listed_rounds or list(range(1, listed.count() + 1))
    missed = dict(listed.filter(round__in=rounds[len(answered) :]).values_list("round", "shown"))
    unanswered = [
        Turn(round=number, shown=missed[round])
        for number, round in enumerate(rounds, start=1)
        if round in missed
    ]
    if question_list_id:
        add_spreads(question_list_id, answered, listed_rounds)
    return summary(answered + unanswered) | {"answered": len(answered), "asked": len(rounds)}
