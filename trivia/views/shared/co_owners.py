"""The page on which a quiz's or a group's co-owners are added and removed, or leave."""

from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from trivia.forms.co_owners import AddForm, RemoveForm
from trivia.models import Group, Quiz
from trivia.services.accounts import co_owners
from trivia.services.groups import groups
from trivia.services.quizzes import library
from trivia.views.base import FormPage
from trivia.views.shared.deleting import DeleteMixin
from trivia.views.shared.permissions import OwnerOnlyMixin, check_may_host

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class CoOwnersView(DeleteMixin, OwnerOnlyMixin, FormPage):
    form_class = AddForm
    template_name = "co_owners.html"
    done_message = _("You are no longer a co-owner.")
    explanation: ClassVar["StrOrPromise"]

    def find(self) -> co_owners.Shared:
        raise NotImplementedError

    @cached_property
    def thing(self) -> co_owners.Shared:
        return self.find()

    def check_owner(self) -> object:
        return self.thing

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(
            thing=self.thing,
            co_owners=co_owners.of(self.thing),
            is_owner=self.thing.owner_id == self.owner.pk,
            explanation=self.explanation,
            **kwargs,
        )

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        removal = RemoveForm(request.POST)
        if not removal.is_valid():
            return super().post(request, *args, **kwargs)
        co_owner_id = removal.cleaned_data["remove"]
        is_leaving = co_owner_id == self.owner.pk != self.thing.owner_id
        if is_leaving:
            self.remember_deletion()
        co_owners.remove(self.owner, self.thing, co_owner_id)
        return self.done() if is_leaving else redirect(request.path)

    def form_valid(self, form: AddForm) -> HttpResponse:
        colleague = co_owners.add(self.owner, self.thing, **form.cleaned_data)
        messages.success(self.request, _("%(name)s is a co-owner.") % {"name": colleague})
        return redirect(self.request.path)


class OfGroupView(CoOwnersView):
    done_page = "groups:list"
    explanation = _(
        "A co-owner sees the members, their codes and their results, and can do everything but "
        "delete the group and choose its co-owners."
    )

    def find(self) -> Group:
        return groups.find(self.owner, self.kwargs["key"])


class OfQuizView(CoOwnersView):
    done_page = "quizzes:list"
    explanation = _(
        "A co-owner can edit, assign and host the quiz, but cannot delete it or choose its "
        "co-owners."
    )

    def find(self) -> Quiz:
        quiz = library.find(self.owner, self.kwargs["key"])
        check_may_host(self.owner)
        return quiz
