"""The base of the pages that only a quiz's owner and co-owners may open."""

from functools import cached_property
from typing import Any

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext_lazy as _

from trivia.models import Quiz
from trivia.services.quizzes import library
from trivia.views.base import PageMixin
from trivia.views.shared.permissions import OwnerOnlyMixin, check_may_host


class OwnQuizMixin(OwnerOnlyMixin, PageMixin):
    """A page of a quiz. `self.owner` is whoever is asking, and may be one of its co-owners."""

    admits_co_owners = True

    @cached_property
    def quiz(self) -> Quiz:
        return library.find(self.owner, self.kwargs["key"])

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {**super().get_context_data(**kwargs), "quiz": self.quiz}  # type: ignore[misc]

    def get_refusal_url(self) -> str:
        return self.quiz.get_absolute_url()

    def check_owner(self) -> object:
        """Require the right to host too. Reports, rooms and assignments need only ownership."""
        quiz = self.quiz
        check_may_host(self.owner)
        if not self.admits_co_owners and quiz.owner_id != self.owner.pk:
            raise PermissionDenied(_("Only the quiz’s owner can do that."))
        return quiz
