"""Writing a quiz's question. The fields for each kind's answers are in `kinds/`."""

from typing import Any

from django import forms
from django.forms.utils import ErrorDict
from django.utils.text import Truncator, format_lazy
from django.utils.translation import gettext_lazy as _

from trivia.forms.games import IdempotentForm, OptionalNumberField
from trivia.forms.kinds import form_for
from trivia.forms.kinds.base import AnswersForm
from trivia.forms.media.clips import ClipFormMixin
from trivia.forms.media.files import FileFormMixin
from trivia.forms.media.pictures import PictureField
from trivia.forms.questions import FormattedField, LinesField
from trivia.forms.quizzes.quizzes import ANY_DIRECTION
from trivia.models import QuizQuestion
from trivia.rules import questions as question_rules
from trivia.rules import quizzes as rules
from trivia.rules.kinds import KINDS

USUAL_KIND: str = QuizQuestion._meta.get_field("kind").default
CLUE_FIELDS = ("clue1", "clue2")
# A poll or a slide has none of these.
SCORING_FIELDS = (*CLUE_FIELDS, "value")
LEFT_OUT_SHOWN = 8


class QuizQuestionForm(FileFormMixin, ClipFormMixin, IdempotentForm, forms.ModelForm):
    """It holds the answers of every kind, so that switching between kinds loses nothing."""

    kind = forms.ChoiceField(
        label=_("Kind"), choices=lambda: [(name, name) for name in KINDS], required=False
    )
    text = LinesField(label=_("Question"), rows=2, max_length=question_rules.MAX_TEXT)
    explanation = LinesField(label=_("Explanation"), rows=2, max_length=2000, required=False)
    seconds = OptionalNumberField(
        rules.MIN_SECONDS,
        rules.MAX_SECONDS,
        label=_("Seconds"),
        help_text=_("In a live room. Leave it empty to use the room’s."),
    )
    value = OptionalNumberField(
        1,
        question_rules.MAX_VALUE,
        label=_("Value"),
        help_text=format_lazy(
            _(
                "Its points in an assignment. In a room it counts only if the host ticks "
                "“Values on”. Leave it empty for {points}."
            ),
            points=question_rules.DEFAULT_VALUE,
        ),
    )
    is_formatted = FormattedField()
    revision_seen = forms.IntegerField(widget=forms.HiddenInput, required=False)
    remove_picture = forms.BooleanField(label=_("Remove the picture"), required=False)
    leaves_out = forms.BooleanField(label=_("Save without them"), required=False)

    class Meta:
        model = QuizQuestion
        fields = (
            "text",
            "picture",
            "picture_alt",
            "clue1",
            "clue2",
            "explanation",
            "value",
            "seconds",
            "section",
        )
        field_classes = {"picture": PictureField}
        widgets = {
            "picture": forms.FileInput,
            **dict.fromkeys(("picture_alt", "clue1", "clue2", "section"), ANY_DIRECTION),
        }
        help_texts = {
            "picture_alt": _("A picture needs one, for players who cannot see it."),
            "section": _("Starts a section with this question, such as “Round 2: Music”."),
        }

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        if self.instance.value == question_rules.DEFAULT_VALUE:
            # Any filled-in optional field unfolds them all, so the usual value is left blank.
            self.initial["value"] = None
        self.answer_forms = {name: form_for(kind)(kind) for name, kind in KINDS.items()}
        if self.instance.pk:
            self.initial.update(kind=self.instance.kind, revision_seen=self.instance.revision)
            self.initial["is_formatted"] = self.instance.is_formatted
            self.answer_forms[self.instance.kind].show(self.instance.as_kind())
        self.kind_name = name if (name := self["kind"].value()) in KINDS else USUAL_KIND
        self.is_switching = False
        if self.is_bound:
            self._bind_answers()

    def _bind_answers(self) -> None:
        for form in self.answer_forms.values():
            form.keep(self.data)
        # Only a page without JavaScript posts `kind_seen`, the kind whose fields it showed.
        seen = self.answer_forms.get(self.data.get("kind_seen", ""), self.answers)
        is_new_kind = seen is not self.answers and not self.answers.texts()
        self.is_switching = is_new_kind or "switch" in self.data
        if is_new_kind:
            self.answers.take_from(seen)
        if not self.is_switching:
            self.answer_forms[self.kind_name] = type(self.answers)(self.answers.kind, self.data)

    @property
    def answers(self) -> AnswersForm:
        return self.answer_forms[self.kind_name]

    def extras(self) -> list[tuple[forms.BoundField, list[str]]]:
        """The optional fields, each with the names of the kinds that have it."""
        scored = [name for name, kind in KINDS.items() if kind.is_scored]
        return [
            *((each, [name]) for name, form in self.answer_forms.items() for each in form.folded()),
            *(
                (self[name], scored if name in SCORING_FIELDS else list(KINDS))
                for name in self.Meta.fields[1:]
            ),
        ]

    def has_extras(self) -> bool:
        shown = (field for field, kinds in self.extras() if self.kind_name in kinds)
        return any(field.value() or field.errors for field in shown)

    def as_text(self) -> str:
        """What was typed, a field a line."""
        own = (*(self[name] for name in self.Meta.fields), *self.clip_details())
        text, *extras = ((field.label, field.data) for field in own)
        fields = (field for form in self.answer_forms.values() for field in form.typed())
        typed = [text, *((field.label, field.value()) for field in fields), *extras]
        return "\n".join(f"{label}: {value}" for label, value in typed if value)

    def is_valid(self) -> bool:
        return not self.is_switching and super().is_valid()

    def full_clean(self) -> None:
        if not self.is_switching:
            super().full_clean()
            return
        self.cleaned_data, self._errors = {}, ErrorDict()
        self.ask_for_files_again()

    def clean_value(self) -> int:
        if "value" not in self.data:
            return int(self.instance.value)
        return int(self.cleaned_data["value"] or question_rules.DEFAULT_VALUE)

    def clean(self) -> dict[str, Any]:
        super().clean()
        self.instance.is_formatted = self.cleaned_data["is_formatted"]
        if self.cleaned_data.get("remove_picture") and "picture" not in self.files:
            self.cleaned_data.update(picture=False, picture_alt="")
        if not self.answers.is_scored:
            for name in SCORING_FIELDS:
                self.errors.pop(name, None)
            self.cleaned_data.update(clue1="", clue2="", value=question_rules.DEFAULT_VALUE)
        if self.answers.is_valid():
            self.instance.set_kind(self.answers.question)
            self.cleaned_data["answers"] = self.instance.as_kind().to_json()
            self._check_nothing_is_left_out()
        else:
            self._adopt_answer_errors()
        return self.cleaned_data

    def _adopt_answer_errors(self) -> None:
        for name, errors in self.answers.errors.items():
            if name not in self.answers.fields:
                self.add_error("kind", errors)
                continue
            self.answers.fields[name].widget.attrs["autofocus"] = not self.errors
            self.errors[self.answers.add_prefix(name)] = errors

    def _check_nothing_is_left_out(self) -> None:
        typed = [text for form in self.answer_forms.values() for text in form.texts()]
        if not self.answers.is_scored:
            typed += (self.data.get(name, "").strip() for name in CLUE_FIELDS)
        kept = {"", *self.answers.texts()}
        left_out = [text for text in dict.fromkeys(typed) if text not in kept]
        if left_out and not self.cleaned_data.get("leaves_out"):
            shown = [f"“{Truncator(text).chars(40)}”" for text in left_out[:LEFT_OUT_SHOWN]]
            message = _(
                "You typed these for another kind, and “%(kind)s” leaves them out: %(texts)s. "
                "Go back to that kind, or tick this box."
            )
            texts = ", ".join(shown + ["…"] * (len(left_out) > LEFT_OUT_SHOWN))
            self.add_error("leaves_out", message % {"kind": self.answers.title, "texts": texts})
