"""Adding a sound or video clip to a quiz's question."""

from typing import Any

from django import forms
from django.core.files import File
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from trivia.models import QuizQuestion
from trivia.rules import clips as rules
from trivia.rules.errors import BadInput
from trivia.services.media.clips import PreparedClip
from trivia.wording import as_form_error, wording

DETAILS = ("clip_description", "clip_start", "clip_end")


class ClipField(forms.FileField):
    """Cleans to the clip without its tags, which is stored only when its question is saved."""

    choose_again = _("Choose the clip again: it has not been saved yet.")

    def to_python(self, data: File | None) -> PreparedClip | None:
        upload = super().to_python(data)
        if upload is None:
            return None
        upload.seek(0)
        with as_form_error():
            return PreparedClip(upload.read(rules.MAX_BYTES + 1))

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        # With these, the page's script refuses a large file without uploading it first.
        too_big = format_lazy(_("The clip is over {limit} MB."), limit=rules.MAX_MEGABYTES)
        return {"accept": "audio/*,video/*", "data-max": rules.MAX_BYTES, "data-too-big": too_big}


class ClipTimeField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        widget = forms.TextInput(attrs={"autocomplete": "off"})
        super().__init__(required=False, widget=widget, **kwargs)

    def clean(self, value: Any) -> float | None:
        text = super().clean(value)
        with as_form_error():
            return rules.parse_time(text) if text else None


class ClipFormMixin(forms.Form):
    """The clip's fields, for a model form of `QuizQuestion`. See `quizzes/clip_fields.html`."""

    instance: QuizQuestion

    clip = ClipField(
        label=_("Clip"),
        required=False,
        widget=forms.FileInput,
        help_text=format_lazy(
            _("Sound or video, such as MP3, M4A, WAV or MP4, up to {megabytes} MB."),
            megabytes=rules.MAX_MEGABYTES,
        ),
    )
    clip_description = forms.CharField(
        label=_("Clip description"),
        max_length=rules.MAX_DESCRIPTION,
        required=False,
        widget=forms.TextInput(attrs={"dir": "auto"}),
        help_text=_("A clip needs one, for players who cannot hear it. Leave the answer out."),
    )
    clip_start = ClipTimeField(label=_("Clip starts at"), help_text=_("Such as 1:23, or 83."))
    clip_end = ClipTimeField(label=_("Clip ends at"), help_text=_("Leave it empty for the end."))
    remove_clip = forms.BooleanField(label=_("Remove the clip"), required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.stored_clip = clip = self.instance.as_clip()
        if clip:
            self.initial.update(
                clip_description=clip.description,
                clip_start=rules.format_time(clip.start) if clip.start else "",
                clip_end=rules.format_time(clip.end) if clip.end else "",
            )

    def clip_details(self) -> list[forms.BoundField]:
        return [self[name] for name in DETAILS]

    def is_clip_unfolded(self) -> bool:
        return bool(self["clip"].errors) or any(
            field.value() or field.errors for field in self.clip_details()
        )

    def clean(self) -> dict[str, Any]:
        super().clean()
        if any(name in self.errors for name in ("clip", *DETAILS)):
            return self.cleaned_data
        question, upload = self.instance, self.cleaned_data["clip"]
        # A program that posts none of these fields leaves them as they are.
        details = {name: self.cleaned_data[name] for name in DETAILS if name in self.data}
        if upload:
            question.clip, question.clip_length = upload, upload.seconds
            question.clip_bytes = upload.size
        elif self.cleaned_data["remove_clip"]:
            question.clip, question.clip_length, question.clip_bytes = "", 0, 0
            details = {"clip_description": "", "clip_start": 0, "clip_end": None}
        for name, value in details.items():
            setattr(question, name, value)
        question.clip_start = question.clip_start or 0
        self._check_clip(question)
        return self.cleaned_data

    def _check_clip(self, question: QuizQuestion) -> None:
        if not question.clip:
            if question.clip_description or question.clip_start or question.clip_end is not None:
                self.add_error("clip", _("Choose the clip, or empty its description and times."))
            return
        if not question.clip_description:
            self.add_error(
                "clip_description", _("Describe the clip for players who cannot hear it.")
            )
        try:
            rules.check_start(question.clip_start, question.clip_end, question.clip_length)
        except BadInput as refusal:
            self.add_error("clip_start", wording(refusal))
