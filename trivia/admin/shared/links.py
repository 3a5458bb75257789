"""Removes links to pages that this member of staff may not open, which Django shows anyway."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.db.models import Field, Model
from django.http import HttpRequest

from trivia.admin.shared.pages import may_list


def unlink_forbidden(request: HttpRequest, layout: Any) -> None:
    """Show such fields as plain text. `layout` is an `AdminForm` or an `InlineAdminFormSet`."""
    model_admin = layout.model_admin if hasattr(layout, "form") else layout.opts
    plain = {
        field.name: _plain(field, model_admin.get_empty_value_display())
        for field in model_admin.opts.fields
        if field.name in layout.readonly_fields
        and admin.site.is_registered(field.related_model)
        and not may_list(request, field.related_model)
    }
    layout.readonly_fields = [*layout.readonly_fields, *plain.values()]
    layout.fieldsets = [
        (title, {**options, "fields": [plain.get(name, name) for name in options["fields"]]})
        for title, options in layout.fieldsets
    ]


def _plain(field: Field, empty: str) -> Callable[[Model], str]:
    @admin.display(description=field.verbose_name)
    def text(row: Model) -> str:
        return str(getattr(row, field.name) or empty)

    return text
