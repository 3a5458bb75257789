"""The base of the pages that only a group's owner and co-owners may open."""

from functools import cached_property
from typing import Any

from trivia.models import Group
from trivia.services.groups import groups
from trivia.views.base import PageMixin
from trivia.views.shared.permissions import OwnerOnlyMixin
from trivia.views.shared.time_zones import InOwnZoneMixin


class OwnGroupMixin(InOwnZoneMixin, OwnerOnlyMixin, PageMixin):
    @cached_property
    def group(self) -> Group:
        return groups.find(self.owner, self.kwargs["key"])

    def check_owner(self) -> object:
        return self.group

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {**super().get_context_data(**kwargs), "group": self.group}  # type: ignore[misc]

    def get_refusal_url(self) -> str:
        return self.group.get_absolute_url()
