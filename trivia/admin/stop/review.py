"""What the pages of suggested and of submitted words share."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest

from trivia.admin.shared.base import PlayRecordAdmin


class ReviewAdmin(PlayRecordAdmin):
    """Lets staff record a decision on a row, but not edit the player's word."""

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        return super().get_queryset(request).prefetch_related("category")

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return request.user.has_perm(f"trivia.change_{self.opts.model_name}")

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        return [*self.readonly_fields, *self.form.declared_fields]
