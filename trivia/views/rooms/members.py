"""The page where a host links a room's seats and teams to a group's members."""

from functools import cached_property
from typing import Any

from django.contrib import messages
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from trivia.forms.rooms.members import MembersForm, PickGroupForm, field_name
from trivia.models import Group
from trivia.services.groups import groups
from trivia.services.rooms import members
from trivia.views.base import FormPage
from trivia.views.rooms.host import OwnRoomMixin
from trivia.views.shared.paging import Page, page_of

ROWS_PER_PAGE = 200


class MembersView(OwnRoomMixin, FormPage):
    """A room that has no group yet asks for one first."""

    template_name = "rooms/manage/members.html"

    @cached_property
    def group(self) -> Group | None:
        # A host who no longer co-owns the group keeps the room, but must not see the members.
        group = members.group_of(self.room)
        return group and groups.find(self.owner, group.key)

    @cached_property
    def holders(self) -> list[members.SeatOrTeam]:
        return members.seats_and_teams(self.room)

    @cached_property
    def page(self) -> Page[members.SeatOrTeam]:
        return page_of(self.holders, self.request, ROWS_PER_PAGE)

    def check_owner(self) -> object:
        return self.group

    def get_form(self, form_class: Any = None) -> BaseForm:
        sent = self.request.POST if self.request.method == "POST" else None
        if self.group is None:
            return PickGroupForm(self.owner, data=sent)
        if sent is None:
            return MembersForm(self.group, self.holders, self.page.rows)
        # Players who have joined since may have moved the rows to another page.
        shown = [each for each in self.holders if field_name(each) in sent]
        return MembersForm(self.group, self.holders, shown, data=sent)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        page = self.page if self.group else None
        return super().get_context_data(room=self.room, group=self.group, page=page, **kwargs)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if "leave" in request.POST:
            if self.room.owner_id != self.owner.pk:
                raise Http404
            if self.group and self.group.key == request.POST["leave"]:
                members.set_group(self.room, None, self.now)
                messages.success(request, _("The room is out of the gradebook."))
        elif self.group and "group" in request.POST:
            if request.POST["group"] != self.group.key:
                text = _("This room is already for %(group)s.")
                messages.warning(request, text % {"group": self.group})
        else:
            return super().post(request, *args, **kwargs)
        return redirect(request.path)

    def form_valid(self, form: BaseForm) -> HttpResponse:
        if self.group:
            members.link(self.room, form.cleaned_data["wanted"], self.now)
            messages.success(self.request, _("Saved."))
        else:
            members.set_group(self.room, form.cleaned_data["group"], self.now)
        return redirect(self.request.get_full_path())
