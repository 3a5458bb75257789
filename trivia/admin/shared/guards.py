"""Input checks, as Django's admin passes URL parameters and ticked rows unchecked to queries."""

from typing import Any

from django.contrib import messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.options import IncorrectLookupParameters
from django.db import DataError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from trivia.admin.shared import links, searching
from trivia.admin.shared.saving import SavingAdmin

# Each search word adds a condition, and SQLite refuses too many conditions or a very long one.
MAX_SEARCH = 200
# A query raises these errors when a value does not fit its column.
BAD_VALUE_ERRORS = (DataError, OverflowError, ValueError)


class GuardedAdmin(SavingAdmin):
    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet, search_term: str
    ) -> tuple[QuerySet, bool]:
        search = self.normalise_search(search_term)[:MAX_SEARCH]
        return queryset.filter(searching.matching(self.get_search_fields(request), search)), False

    def normalise_search(self, search: str) -> str:
        """Spell the search in the way that the searched columns are stored."""
        return search

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        is_plain = len(value) <= MAX_SEARCH and not lookup.endswith("regex")
        return is_plain and super().lookup_allowed(lookup, value, request)

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        try:
            return super().get_changelist_instance(request)
        except BAD_VALUE_ERRORS as error:
            raise IncorrectLookupParameters from error

    def get_object(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().get_object(request, *args, **kwargs)
        except BAD_VALUE_ERRORS:
            return None

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        for layout in (context["adminform"], *context["inline_admin_formsets"]):
            links.unlink_forbidden(request, layout)
        return super().render_change_form(request, context, *args, **kwargs)

    def response_action(
        self, request: HttpRequest, queryset: QuerySet, *args: Any, **kwargs: Any
    ) -> Any:
        try:
            queryset.filter(pk__in=request.POST.getlist(ACTION_CHECKBOX_NAME)).exists()
        except BAD_VALUE_ERRORS:
            text = _("That selection cannot be read, so nothing was changed. Tick the rows again.")
            self.message_user(request, text, messages.ERROR)
            return None
        return super().response_action(request, queryset, *args, **kwargs)
