"""The admin site: its home page, the order of its lists, and the pages that have no model."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import urlencode

from django.apps import apps
from django.contrib import admin
from django.contrib.admin import apps as admin_apps
from django.http import HttpRequest
from django.urls import path
from django.utils.translation import gettext_lazy as _


class AdminSite(admin.AdminSite):
    index_title = _("Admin")
    index_template = "admin/trivia/home.html"
    # The sidebar is off because the lists need the width for the questions' text.
    enable_nav_sidebar = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.pages: list[Any] = []  # See `trivia.admin.site.base`.

    def get_urls(self) -> list[Any]:
        own = [
            path(f"{page.slug}/", self.admin_view(page.as_view()), name=page.slug)
            for page in self.pages
        ]
        return [*own, *super().get_urls()]

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        @wraps(view)
        def with_fresh_types(*args: Any, **kwargs: Any) -> Any:
            # The admin's log refers to content types by id, and `restore` may have renumbered them.
            apps.get_model("contenttypes.ContentType").objects.clear_cache()
            return view(*args, **kwargs)

        return super().admin_view(with_fresh_types, cacheable)

    def index(self, request: HttpRequest, extra_context: Any = None) -> Any:
        waiting = [
            {"opts": model._meta, "count": count, "query": urlencode(queue)}
            for model, page in self._registry.items()
            if (queue := getattr(page, "queue", None))
            and page.has_view_or_change_permission(request)
            and (count := model._default_manager.filter(**queue).count())
        ]
        pages = self.pages if request.user.is_superuser else []
        return super().index(request, {"waiting": waiting, "pages": pages, **(extra_context or {})})

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """List questions first, and the read-only records of play last."""
        listed = super().get_app_list(request, app_label)
        for app in listed:
            if app["app_label"] == "axes":
                app["name"] = _("Sign-in lockouts")
            app["models"].sort(
                key=lambda row: (row["object_name"] != "Question", row.get("view_only", False))
            )
        return sorted(listed, key=lambda app: app["app_label"] != "trivia")


class AdminConfig(admin_apps.AdminConfig):
    default_site = "triviasite.admin.AdminSite"
