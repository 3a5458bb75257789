"""Confirmation pages for actions. Django's own page lists every affected row, however many."""

from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.utils import unquote
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _

from trivia.admin.shared.base import BaseAdmin
from trivia.admin.shared.pages import list_url, page

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

ROWS_NAMED = 20


def is_confirmed(request: HttpRequest) -> bool:
    return "post" in request.POST


def ask(
    model_admin: admin.ModelAdmin,
    request: HttpRequest,
    rows: QuerySet,
    *,
    title: "StrOrPromise",
    button: "StrOrPromise",
    note: "StrOrPromise" = "",
    form: forms.Form | None = None,
) -> TemplateResponse:
    """Return a confirmation page whose button sends the same request again."""
    return page(
        model_admin,
        request,
        "confirm.html",
        title=title,
        button=button,
        note=note,
        form=form,
        named=rows[:ROWS_NAMED],
        unnamed=max(rows.count() - ROWS_NAMED, 0),
        selection=[
            (name, value)
            for name in ("action", "select_across", ACTION_CHECKBOX_NAME)
            for value in request.POST.getlist(name)
        ],
    )


class RemovalAdmin(BaseAdmin):
    """Routes single and bulk deletion to `remove`, which also reports the result."""

    actions: tuple[str, ...] = ("delete_selected",)
    removal_note: "StrOrPromise" = ""

    def remove(self, request: HttpRequest, rows: QuerySet) -> None:
        raise NotImplementedError

    @admin.action(permissions=["delete"], description=_("Delete selected %(verbose_name_plural)s"))
    def delete_selected(self, request: HttpRequest, rows: QuerySet) -> HttpResponse:
        if not is_confirmed(request):
            title, button = _("Are you sure?"), _("Yes, delete")
            return ask(self, request, rows, title=title, button=button, note=self.removal_note)
        self.remove(request, rows)
        return HttpResponseRedirect(list_url(self, request))

    def delete_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        row = self.get_object(request, unquote(object_id))
        if not self.has_delete_permission(request, row):
            raise PermissionDenied
        if row is None:
            return super().delete_view(request, object_id, extra_context)
        response = self.delete_selected(request, self.get_queryset(request).filter(pk=row.pk))
        if is_confirmed(request):
            self.finish_change(request)
        return response
