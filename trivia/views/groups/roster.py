"""The pages on which an owner renames, moves or removes one member."""

from functools import cached_property
from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from trivia.forms.groups.groups import MemberForm, MoveForm, RemoveMemberForm
from trivia.models import Group, Member
from trivia.services.groups import roster
from trivia.views.base import FormPage
from trivia.views.groups.base import OwnGroupMixin
from trivia.views.shared.deleting import DeleteMixin


class OwnMemberMixin(OwnGroupMixin):
    @cached_property
    def member(self) -> Member:
        return roster.find(self.group, self.kwargs["member_id"])

    def check_owner(self) -> object:
        return self.member

    def other_groups(self) -> QuerySet[Group]:
        return Group.objects.run_by(self.owner).exclude(pk=self.group.pk).order_by("title")

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(member=self.member, **kwargs)


class MemberView(OwnMemberMixin, FormPage):
    form_class = MemberForm
    template_name = "groups/member.html"

    def get_initial(self) -> dict[str, Any]:
        return {"name": self.member.name}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(can_move=self.other_groups().exists(), **kwargs)

    def form_valid(self, form: MemberForm) -> HttpResponse:
        roster.rename(self.member, self.now, **form.cleaned_data)
        messages.success(self.request, _("Saved."))
        return redirect(self.group)


class DepartureView(DeleteMixin, OwnMemberMixin, FormPage):
    """Takes a member out of the group. A repeat then finds no member, but must not get a 404."""

    def done(self) -> HttpResponse:
        messages.info(self.request, self.done_message)
        return redirect("groups:group", self.kwargs["key"])


class MoveView(DepartureView):
    form_class = MoveForm
    template_name = "groups/move_member.html"
    done_message = _("The member is moved.")

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"targets": self.other_groups()}

    def form_valid(self, form: MoveForm) -> HttpResponse:
        self.remember_deletion()
        roster.move(self.member, self.now, **form.cleaned_data)
        return self.done()


class RemoveView(DepartureView):
    form_class = RemoveMemberForm
    template_name = "groups/remove_member.html"
    done_message = _("The member is removed.")

    def form_valid(self, form: RemoveMemberForm) -> HttpResponse:
        self.remember_deletion()
        roster.remove(self.owner, self.member, self.now, **form.cleaned_data)
        return self.done()
