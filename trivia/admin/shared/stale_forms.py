"""Noticing that a row has changed since its form was opened."""

from hashlib import sha256
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.text import Truncator
from django.utils.translation import gettext as _

SEEN = "_seen"


class StaleFormMixin(forms.BaseForm):
    """Refuses to save over a change that the sender has not seen, and shows that change.

    The page carries a digest of each value that it was opened with. The form that comes back keeps
    what was typed, and has the newer value in every other field, so saving it again undoes nothing.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        editable = [field for field in self if not field.field.disabled]
        stored = {field.name: _as_posted(field.field, field.initial) for field in editable}
        self.seen = " ".join(_digest(name, value) for name, value in stored.items())
        self._changes = self._merge_newer_values(stored) if SEEN in self.data else []

    def full_clean(self) -> None:
        super().full_clean()
        if self._changes:
            text = _("Not saved: this was changed after you opened it. Check it and save again.")
            self.add_error(None, ValidationError([text, *self._changes]))

    def _merge_newer_values(self, stored: dict[str, list[str]]) -> list[str]:
        """Put newer values into the fields that the sender left alone, and describe each change."""
        seen, changes = self.data[SEEN].split(), []
        data: Any = self.data.copy()  # type: ignore[attr-defined]
        for name, value in stored.items():
            field = self[name]
            if _digest(name, value) in seen or (sent := _sent(field)) == value:
                continue
            if sent is not None and _digest(name, sent) in seen:
                data.setlist(field.html_name, value)
                text = _("%(field)s is now %(value)s, and the form shows that.")
            else:
                text = _(
                    "%(field)s is now %(value)s. The form shows yours, which would replace it."
                )
            changes.append(text % {"field": field.label, "value": _in_words(field.field, value)})
        self.data = data
        return changes


def _sent(field: forms.BoundField) -> list[str] | None:
    """Return the value that was sent, or None if it cannot be compared with a stored one."""
    if isinstance(field.field, forms.FileField):
        # A form that sends no file keeps the stored one.
        return _as_posted(field.field, field.initial) if field.data is None else None
    try:
        return _as_posted(field.field, field.field.to_python(field.data))
    except ValidationError:
        return None


def _as_posted(field: forms.Field, value: Any) -> list[str]:
    """Return a value as the texts that a browser would send for it."""
    value = field.prepare_value(value)
    values = value if isinstance(value, list) else [value]
    texts = (str(each).replace("\r\n", "\n").strip() for each in values if each is not None)
    return sorted(filter(None, texts))


def _digest(name: str, value: list[str]) -> str:
    return sha256(repr((name, value)).encode()).hexdigest()[:12]


def _in_words(field: forms.Field, value: list[str]) -> str:
    if isinstance(field, forms.BooleanField):
        return _("ticked") if value == ["True"] else _("not ticked")
    if not value:
        return _("empty")
    if isinstance(field, forms.FileField):
        return _("another file")
    labels = {str(key): str(label) for key, label in getattr(field, "choices", ())}
    return _("“%s”") % Truncator(", ".join(labels.get(each, each) for each in value)).chars(2000)
