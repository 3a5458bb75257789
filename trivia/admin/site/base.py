from typing import Any, ClassVar

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from django.views.generic import TemplateView


class SitePage(TemplateView):
    """A page at /admin/SLUG/ that belongs to no model. The admin's home page lists each one."""

    slug: ClassVar[str]
    title: ClassVar[Any]
    summary: ClassVar[Any]

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        admin.site.pages.append(cls)  # type: ignore[attr-defined]

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not request.user.is_superuser:
            raise PermissionDenied
        return super().dispatch(request, *args, **kwargs)

    def get_template_names(self) -> list[str]:
        return [f"admin/trivia/site/{self.slug}.html"]

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        frame = admin.site.each_context(self.request) | {"title": self.title}
        return super().get_context_data(**frame | kwargs)
