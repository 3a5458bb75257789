"""What all of the site's admin pages share."""

from collections.abc import Sequence
from typing import Any, ClassVar

from django.contrib import admin, messages
from django.contrib.admin.views.main import PAGE_VAR
from django.db import models
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from trivia.admin.shared.guards import GuardedAdmin
from trivia.admin.shared.paging import CappedPaginator
from trivia.forms.media.pictures import PictureField
from trivia.rules.errors import Refusal
from trivia.rules.text import name_key
from trivia.wording import wording


class BaseAdmin(GuardedAdmin):
    """The base of our lists. They have no total count or sortable columns, so they stay fast."""

    ordering: ClassVar[tuple[str, ...]] = ("-pk",)
    sortable_by = ()
    list_per_page = 50
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    view_on_site = False
    formfield_overrides = {models.ImageField: {"form_class": PictureField}}
    # `queue` is the list filter for rows that await review. The admin's home page announces them.
    queue: ClassVar[dict[str, str]] = {}

    def get_paginator(
        self, request: HttpRequest, queryset: QuerySet, per_page: int, *args: Any, **kwargs: Any
    ) -> CappedPaginator:
        try:
            page_number = int(request.GET.get(PAGE_VAR, 1))
        except ValueError:
            page_number = 1
        return CappedPaginator(queryset, per_page, page_number)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        title = {"title": capfirst(self.opts.verbose_name_plural)}
        return super().changelist_view(request, title | (extra_context or {}))

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().changeform_view(request, *args, **kwargs)
        except Refusal as refusal:
            self.message_user(request, wording(refusal), messages.ERROR)
            return HttpResponseRedirect(request.get_full_path())

    def follow_up(self) -> list[str]:
        """Run after a form, action or deletion. Returns warnings about its effect on play."""
        return []

    def finish_change(self, request: HttpRequest) -> None:
        for warning in self.follow_up():
            self.message_user(request, warning, messages.WARNING)

    def save_related(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().save_related(request, *args, **kwargs)
        self.finish_change(request)

    def response_action(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        response = super().response_action(request, *args, **kwargs)
        # Any other response is a download, or a page that asks for confirmation.
        if isinstance(response, HttpResponseRedirect):
            self.finish_change(request)
        return response


class ChoiceFilter(admin.SimpleListFilter):
    """Filters by the field named `parameter_name`. Django's own filter may scan the whole table."""

    options: ClassVar[Sequence[tuple[str, Any]]]

    def lookups(self, request: HttpRequest, model_admin: admin.ModelAdmin) -> Sequence[Any]:
        return self.options

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        return (
            queryset.filter(**{str(self.parameter_name): self.value()})
            if self.value()
            else queryset
        )


class ReadOnlyMixin:
    def has_add_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


class PlayRecordAdmin(ReadOnlyMixin, BaseAdmin):
    """A read-only admin for rows that games write. The model must have a `user` field."""

    search_fields = ("user__name_key",)
    search_help_text = _("A player's whole name.")
    # Players are prefetched, because a join can make the database sort the whole table.
    list_select_related = ()

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        return super().get_queryset(request).prefetch_related("user")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet, search_term: str
    ) -> tuple[QuerySet, bool]:
        key = name_key(search_term)
        return (queryset.filter(user__name_key=key) if key else queryset), False
