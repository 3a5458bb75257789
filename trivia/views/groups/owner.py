"""The list of a host's groups, and the pages that act on a whole group."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Count
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from trivia.formats.messages import Message, first_few, listed
from trivia.formats.name_lists import MORE
from trivia.forms.groups.groups import AddMembersForm, NewGroupForm
from trivia.models import Group, Quiz
from trivia.rules.text import fold
from trivia.services.groups import groups, roster
from trivia.views.base import FormPage
from trivia.views.groups.base import OwnGroupMixin
from trivia.views.shared.deleting import DeleteMixin
from trivia.views.shared.paging import page_of
from trivia.views.shared.permissions import HostRequiredMixin
from trivia.views.shared.renaming import RenamePage
from trivia.wording import wording

SITTINGS_PER_PAGE = 10


class ListView(HostRequiredMixin, FormPage):
    """With `?quiz=KEY`, a new group leads back to assigning that quiz."""

    form_class = NewGroupForm
    template_name = "groups/list.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        run = Group.objects.run_by(self.account).select_related("owner")
        by_title = sorted(run.annotate(size=Count("members")), key=lambda each: fold(each.title))
        return super().get_context_data(groups=by_title, **kwargs)

    def form_valid(self, form: NewGroupForm) -> HttpResponse:
        names, notes = form.cleaned_data["names"]
        group = groups.create(self.account, **form.arguments | {"names": names})
        for note in notes:
            messages.info(self.request, wording(note))
        key = self.request.GET.get("quiz")
        if key and Quiz.objects.run_by(self.account).filter(key=key).exists():
            return redirect(reverse("quizzes:assign", args=[key], query={"group": group.key}))
        return redirect(group)


class GroupView(OwnGroupMixin, FormPage):
    form_class = AddMembersForm
    template_name = "groups/group.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        sittings = self.group.sittings.filter(owner__isnull=False).order_by("-pk")
        page = page_of(sittings, self.request, SITTINGS_PER_PAGE)
        return super().get_context_data(members=roster.by_name(self.group), page=page, **kwargs)

    def form_valid(self, form: AddMembersForm) -> HttpResponse:
        names, notes = form.cleaned_data["names"]
        skipped = groups.add_members(self.group, names)
        if count := len(names) - len(skipped):
            added = ngettext("Added %(count)d member.", "Added %(count)d members.", count)
            messages.success(self.request, added % {"count": count})
        if skipped:
            few = first_few([Message("%(name)s", name=name) for name in skipped], MORE)
            warning = _(
                "Already in the group: %(names)s. If that is another person of the same name, "
                "add them with an initial."
            )
            messages.warning(self.request, warning % {"names": wording(listed(few))})
        for note in notes:
            messages.info(self.request, wording(note))
        return redirect(self.group)


class RenameView(OwnGroupMixin, RenamePage):
    template_name = "groups/rename.html"

    def thing(self) -> Group:
        return self.group


class DeleteView(DeleteMixin, OwnGroupMixin, FormPage):
    form_class = Form
    template_name = "groups/delete.html"
    done_message = _("The group is deleted.")
    done_page = "groups:list"

    def check_owner(self) -> object:
        if self.group.owner_id != self.owner.pk:
            raise PermissionDenied(_("Only its owner can delete a group."))
        return self.group

    def form_valid(self, form: Form) -> HttpResponse:
        self.remember_deletion()
        groups.delete(self.group)
        return self.done()
