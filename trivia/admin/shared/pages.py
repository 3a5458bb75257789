"""Rendering custom admin pages, each of which links back to a model's list."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.templatetags.admin_urls import add_preserved_filters
from django.db.models import Model
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.translation import gettext_noop

from trivia.services import content_languages


def may_list(request: HttpRequest, model: type[Model]) -> bool:
    """Return whether a link to that model's pages would open for this member of staff."""
    return admin.site.get_model_admin(model).has_view_or_change_permission(request)


def list_url(model_admin: admin.ModelAdmin, request: HttpRequest) -> str:
    """Return the URL of the list that the request came from, with its filters.

    Staff who may only add or delete cannot open the list, and get the home page instead.
    """
    if not model_admin.has_view_or_change_permission(request):
        return reverse("admin:index")
    opts = model_admin.opts
    url = reverse(f"admin:{opts.app_label}_{opts.model_name}_changelist")
    filters = model_admin.get_preserved_filters(request)
    return add_preserved_filters({"opts": opts, "preserved_filters": filters}, url)


def page(
    model_admin: admin.ModelAdmin, request: HttpRequest, template: str, **context: Any
) -> TemplateResponse:
    frame = {"opts": model_admin.opts, "list_url": list_url(model_admin, request)}
    context |= model_admin.admin_site.each_context(request) | frame
    return TemplateResponse(request, f"admin/trivia/{template}", context)


NO_RELABELLING = gettext_noop(
    "You may not change categories, and “%(category)s” has no language yet. Choose “Not set”."
)


def may_set_language(request: HttpRequest, model: type[Model], language: str) -> bool:
    """Whether they may set a category's language. The site's own needs no permission."""
    return content_languages.effective(language) == content_languages.of_site() or (
        request.user.has_perm(f"trivia.change_{model._meta.model_name}")
    )
