"""The base of the pages that only whoever runs a room or an assignment may open."""

from functools import cached_property
from typing import Any

from trivia.models import Sitting
from trivia.services.sittings.reports import results
from trivia.views.base import PageMixin
from trivia.views.shared.permissions import OwnerOnlyMixin
from trivia.views.shared.time_zones import InOwnZoneMixin


class OwnSittingMixin(InOwnZoneMixin, OwnerOnlyMixin, PageMixin):
    @cached_property
    def sitting(self) -> Sitting:
        return results.find(self.owner, self.kwargs["key"])

    def check_owner(self) -> object:
        return self.sitting

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {**super().get_context_data(**kwargs), "sitting": self.sitting}  # type: ignore[misc]
