"""Reading a half-written question for its preview."""

from dataclasses import dataclass

from django.http import QueryDict
from django.utils.translation import gettext_noop

from trivia.forms.kinds import form_for
from trivia.models.questions import WRONG_FIELDS
from trivia.rules.errors import BadInput
from trivia.rules.kinds import KINDS

MAX_PREVIEW = 12_000
MAX_PREVIEW_TEXTS = 30


@dataclass(frozen=True)
class Draft:
    """The texts in one of the forms for a question. They need not make a valid question yet."""

    text: str
    answers: list[str]
    clues: list[str]
    explanation: str
    is_formatted: bool = True
    site_words: tuple[str, ...] = ()

    def texts(self) -> list[str]:
        return [text for text in (self.text, *self.answers, *self.clues, self.explanation) if text]


def read_draft(data: QueryDict) -> Draft:
    """Raises `BadInput` if there is too much to preview."""

    def typed(*names: str) -> list[str]:
        texts = (data.get(name, "").replace("\r\n", "\n").strip() for name in names)
        return [text for text in texts if text]

    if kind := KINDS.get(data.get("kind", "")):
        answers = [] if kind.is_typed else form_for(kind)(kind, data).texts()
    else:
        answers = typed("correct", *WRONG_FIELDS)
    draft = Draft(
        text="".join(typed("text") or typed("question")),
        answers=answers,
        clues=typed("clue1", "clue2"),
        explanation="".join(typed("explanation")),
    )
    texts = draft.texts()
    if len(texts) > MAX_PREVIEW_TEXTS or sum(map(len, texts)) > MAX_PREVIEW:
        message = gettext_noop("A preview takes up to %(length)d characters, in %(count)d texts.")
        raise BadInput(message, length=MAX_PREVIEW, count=MAX_PREVIEW_TEXTS)
    return draft
