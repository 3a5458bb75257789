"""Uploading a picture."""

from typing import Any

from django import forms
from django.core.files import File
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from trivia.rules.errors import BadInput
from trivia.services.media import pictures
from trivia.wording import wording


class PictureField(forms.FileField):
    """Cleans to the re-encoded picture, which is stored only when its model is saved."""

    choose_again = _("Choose the picture again: it has not been saved yet.")

    def __init__(self, **kwargs: Any) -> None:
        kwargs["max_length"] = None  # The upload's own name is not kept.
        kwargs["help_text"] = kwargs.get("help_text") or format_lazy(
            _(
                "JPEG, PNG, GIF or WebP, up to {megabytes} MB and {megapixels} megapixels "
                "({fewer} for GIF and WebP)."
            ),
            fewer=pictures.MAX_OTHER_MEGAPIXELS,
            megabytes=pictures.MAX_MEGABYTES,
            megapixels=pictures.MAX_MEGAPIXELS,
        )
        super().__init__(**kwargs)

    def to_python(self, data: File | None) -> File | None:
        upload = super().to_python(data)
        if upload is None:
            return None
        upload.seek(0)
        try:
            return pictures.prepare(upload.read(pictures.MAX_BYTES + 1))
        except BadInput as refusal:
            raise forms.ValidationError(wording(refusal), code="invalid_picture") from None

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {**super().widget_attrs(widget), "accept": "image/*"}
