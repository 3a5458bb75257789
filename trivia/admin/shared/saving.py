"""Saving an add or change form once, however often it is sent, and never over a newer change.

Both checks need the form's hidden fields. A program that leaves them out is not checked.
"""

from typing import Any

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from trivia.admin.shared.stale_forms import StaleFormMixin
from trivia.models import SiteValue
from trivia.services.site.idempotency import new_idempotency_key

IDEMPOTENCY_KEY_FIELD = "_ticket"
# A repeat is looked for among this many of the sender's latest entries in the admin's log.
ENTRIES_SEARCHED = 100
_NOT_CONTENT = {"csrfmiddlewaretoken", "_save", "_continue", "_addanother"}


class SavingAdmin(admin.ModelAdmin):
    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form = super().get_form(request, obj, change=change, **kwargs)
        return type(form.__name__, (StaleFormMixin, form), {}) if change else form

    def changeform_view(
        self,
        request: HttpRequest,
        object_id: str | None = None,
        form_url: str = "",
        extra_context: Any = None,
    ) -> HttpResponse:
        context = {"idempotency_key": new_idempotency_key(), **(extra_context or {})}
        if request.method != "POST":
            return super().changeform_view(request, object_id, form_url, context)
        with transaction.atomic():
            # This write takes a lock, so each form is checked after the one before it is saved.
            SiteValue.objects.write("admin_forms_lock", "")
            if row := self._saved_before(request):
                respond = self.response_change if object_id else self.response_add
                return respond(request, row)
            return super().changeform_view(request, object_id, form_url, context)

    def construct_change_message(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        """Note the request in the log entry, which is written in the same transaction."""
        message = super().construct_change_message(request, *args, **kwargs)
        fingerprint = _fingerprint(request)
        return [*message, {"request": fingerprint}] if fingerprint else message

    def _saved_before(self, request: HttpRequest) -> Model | None:
        """Return the row that this same request has saved already, if it still exists."""
        if not (fingerprint := _fingerprint(request)):
            return None
        kind = ContentType.objects.get_for_model(self.model, for_concrete_model=False)
        entries = LogEntry.objects.filter(user=request.user.pk, content_type=kind).order_by("-pk")
        for row_id, message in entries.values_list("object_id", "change_message")[
            :ENTRIES_SEARCHED
        ]:
            if fingerprint in message:
                return self.get_object(request, str(row_id))
        return None


def _fingerprint(request: HttpRequest) -> str:
    """Identify a form by its key and its content, so going back to change it is no repeat."""
    if not request.POST.get(IDEMPOTENCY_KEY_FIELD):
        return ""
    typed = sorted(each for each in request.POST.lists() if each[0] not in _NOT_CONTENT)
    files = [(name, file.name, file.size) for name, sent in request.FILES.lists() for file in sent]
    return salted_hmac("trivia.admin.saving", repr((request.path, typed, files))).hexdigest()
