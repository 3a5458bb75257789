"""The actions that download the selected questions."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from trivia.models.questions import QuestionQuerySet
from trivia.services.transfer import exporting


def export_action(file_name: str, description: Any) -> Callable[..., Any]:
    """Return an action that downloads a file in the format that the name's ending stands for."""

    @admin.action(permissions=["view"], description=description)
    def export(
        model_admin: admin.ModelAdmin, request: HttpRequest, rows: QuestionQuerySet
    ) -> StreamingHttpResponse | None:
        exportable = exporting.exportable(rows)
        if not exportable.exists():
            messages.warning(request, _why_none_is_exported(rows))
            return None
        return StreamingHttpResponse(
            exporting.export(exportable, file_name),
            content_type=exporting.content_type(file_name),
            headers={"Content-Disposition": content_disposition_header(True, file_name)},
        )

    return export


def _why_none_is_exported(rows: QuestionQuerySet) -> str:
    if rows.playable().exists():
        return _("The starter bank’s picture questions are not exported.")
    return _("Only approved questions are exported, and none of these is approved.")
