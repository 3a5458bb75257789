"""The owner's pages of an assignment."""

from functools import cached_property
from typing import Any

from django.contrib import messages
from django.db.models import Exists, OuterRef
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.generic import TemplateView

from trivia.forms.assignments import AssignForm, ExtensionForm, TimesForm
from trivia.models import Assignment, Extension, Group, Member, Seat, User
from trivia.rules.errors import NotFound
from trivia.rules.kinds import KINDS
from trivia.services.clues import assignments
from trivia.services.clues.assignments import rows
from trivia.services.groups import roster
from trivia.services.sittings.listing import with_states
from trivia.views.base import FormPage, PageMixin, shareable_url
from trivia.views.quizzes.base import OwnQuizMixin
from trivia.views.shared.permissions import OwnerOnlyMixin
from trivia.views.shared.time_zones import InOwnZoneMixin


class AssignView(OwnQuizMixin, FormPage):
    form_class = AssignForm
    template_name = "assignments/assign.html"

    def get_initial(self) -> dict[str, Any]:
        return {"groups": self.request.GET.getlist("group")}

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"host": self.owner}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        kinds = [name for name, kind in KINDS.items() if kind.takes_moves]
        room_only = self.quiz.questions.filter(kind__in=kinds).count()
        return super().get_context_data(room_only=room_only, **kwargs)

    def form_valid(self, form: AssignForm) -> HttpResponse:
        made = assignments.create_for_groups(self.quiz, self.owner, **form.arguments)
        if len(made) == 1:
            return redirect(made[0])
        text = ngettext(
            "%(count)d assignment is made.", "%(count)d assignments are made.", len(made)
        )
        messages.success(self.request, text % {"count": len(made)})
        return redirect("results:list")


class OwnAssignmentMixin(InOwnZoneMixin, OwnerOnlyMixin, PageMixin):
    @cached_property
    def assignment(self) -> Assignment:
        return assignments.find(self.kwargs["key"], run_by=self.owner)

    def check_owner(self) -> object:
        return self.assignment

    @property
    def zone_owner(self) -> User:
        """A co-owner who has never picked a zone sets times in that of the assignment's owner."""
        return self.owner if self.owner.time_zone else self.assignment.owner or self.owner

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {**super().get_context_data(**kwargs), "assignment": self.assignment}  # type: ignore[misc]


class ManageView(OwnAssignmentMixin, TemplateView):
    """Shows the link to share. With `?close` it asks for confirmation, and a POST closes it."""

    def get_template_names(self) -> list[str]:
        is_asking = "close" in self.request.GET and not self.assignment.is_closed(self.now)
        return ["assignments/close.html" if is_asking else "assignments/manage.html"]

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        assignment = self.assignment
        assignments.close_overdue(Assignment.objects.filter(pk=assignment.pk), self.now)
        link = shareable_url(self.request, reverse("assignments:join", args=[assignment.key]))
        if assignment.group:
            later = assignment.extensions.filter(closes_at__gt=self.now)
            kwargs["has_later_deadline"] = later.exists()
            kwargs["members"] = self._members(assignment.group)
        return super().get_context_data(link=link, row=with_states([assignment])[0], **kwargs)

    def _members(self, group: Group) -> list[tuple[Member, Seat | None, Extension | None]]:
        assignment = self.assignment
        seats = {each.member_id: each for each in assignment.seats.present().select_related("game")}
        extensions = {each.member_id: each for each in assignment.extensions.all()}
        # A member who has an attempt but no seat was dropped from the report.
        attempts = assignment.question_list.attempts.filter(user=OuterRef("player"))
        members = group.members.annotate(has_begun=Exists(attempts)).order_by("name_key")
        return [(each, seats.get(each.pk), extensions.get(each.pk)) for each in members]

    def post(self, request: HttpRequest, key: str) -> HttpResponse:
        assignments.close(self.assignment, self.now)
        messages.info(request, _("The assignment is closed."))
        return redirect(self.assignment)


class TimesView(OwnAssignmentMixin, FormPage):
    form_class = TimesForm
    template_name = "assignments/times.html"

    def get_initial(self) -> dict[str, Any]:
        names = ("opens_at", "closes_at", "minutes", "attempts")
        initial = {name: getattr(self.assignment, name) for name in names}
        return initial | {"closes_at": None} if self.is_reopening else initial

    @property
    def is_reopening(self) -> bool:
        return "reopen" in self.request.GET

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"host": self.zone_owner}

    def form_valid(self, form: TimesForm) -> HttpResponse:
        assignments.change_times(self.assignment, self.owner, self.now, **form.cleaned_data)
        messages.success(self.request, _("Saved."))
        return redirect(self.assignment)


class MemberView(OwnAssignmentMixin, FormPage):
    form_class = ExtensionForm
    template_name = "assignments/member.html"

    @cached_property
    def member(self) -> Member:
        if self.assignment.group is None:
            raise Http404
        return roster.find(self.assignment.group, self.kwargs["member_id"])

    def get_initial(self) -> dict[str, Any]:
        if extension := self.assignment.extension_of(self.member.pk):
            return {
                "closes_at": extension.closes_at,
                "extra_minutes": extension.extra_minutes or None,
            }
        return {}

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"host": self.zone_owner}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        member = self.member
        seat = self.assignment.seats.present().filter(member=member).first()
        is_dropped = (
            not seat and member.player and assignments.attempt_at(member.player, self.assignment)
        )
        return super().get_context_data(member=member, seat=seat, is_dropped=is_dropped, **kwargs)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if "let-back-in" not in request.POST:
            return super().post(request, *args, **kwargs)
        assignments.let_back_in(self.assignment, self.member)
        return redirect(self.assignment)

    def form_valid(self, form: ExtensionForm) -> HttpResponse:
        more = {name: form.cleaned_data[name] for name in ("closes_at", "extra_minutes")}
        assignments.extend(self.assignment, self.member, self.now, **more)
        latest = self.assignment.seats.filter(member=self.member).order_by("attempt").last()
        if latest and not (latest.is_handed_in or latest.is_under_way):
            text = _("Saved, but the time for this attempt is still over. Give more, or reset it.")
            messages.warning(self.request, text)
        else:
            messages.success(self.request, _("Saved."))
        return redirect(self.assignment)


class RowView(OwnAssignmentMixin, TemplateView):
    """Resets or drops one participant's attempts."""

    template_name = "assignments/row.html"

    @cached_property
    def seat(self) -> Seat:
        return rows.find(self.assignment, self.kwargs["seat_id"])

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        count = rows.attempts_of(self.seat).count()
        return super().get_context_data(seat=self.seat, attempt_count=count, **kwargs)

    def post(self, request: HttpRequest, key: str, seat_id: int) -> HttpResponse:
        try:
            name = self.seat.nickname
            if "reset" in request.POST:
                assignments.reset(self.assignment, seat_id)
                messages.info(request, _("%s can start again.") % name)
            elif "drop" in request.POST:
                assignments.drop(self.assignment, seat_id, self.now)
                messages.info(request, _("%s is dropped from the report.") % name)
        except NotFound:
            messages.info(request, _("That row is no longer in the report."))
        return redirect("results:report", key)
