"""Makes a question's record from its draft: with choices, true or false, or an answer to type."""

import re
from dataclasses import replace

from trivia.formats.checks import skipping
from trivia.formats.checks.truth_words import Truth, parse_truth
from trivia.formats.prose import drafts
from trivia.formats.prose.answers import is_blank
from trivia.formats.prose.drafts import Draft
from trivia.formats.prose.keys import Key
from trivia.formats.records import QuestionRecord
from trivia.formats.text import markup
from trivia.formats.text.styled import Style, Styled
from trivia.rules.errors import BadInput, gettext_noop

NO_ANSWER = gettext_noop("It has no choices and no answer.")

_REMARK = re.compile(r"\s?[(\[]|\s[-–—]\s|[,.:]\s")
_BRACKETS = re.compile(r"\s[(\[]([^()\[\]]++)[)\]]")
_ALSO = re.compile(r"(?:also )?(?:accept|allow|or):?\s++(.+)", re.IGNORECASE)
_TOLERANCE = re.compile(r"(-?[\d.,]++)\s?(?:±|\+/?-)\s?([\d.,]++%?)")
_OPEN_ANSWER = re.compile(
    r"[(\[]?(?:(?:student |pupil )?(?:answers?|responses?) (?:will|may|can) vary"
    r"|(?:student|pupil)s?\W?s?\W? own (?:answer|response)s?|individuelle (?:antwort|lösung)(?:en)?"
    r"|respuesta (?:libre|abierta)|réponse libre|resposta pessoal)\b",
    re.IGNORECASE,
)


def with_choices(draft: Draft, key: Key) -> QuestionRecord:
    if any(choice.pictures for choice in key.choices):
        raise BadInput(skipping.CHOICE_WITH_PICTURE)
    if not all(choice.text for choice in key.choices):
        raise BadInput(gettext_noop("One of its choices is empty."))
    record = _record(draft, key.choices, key.remark)
    right = [record.listed[at] for at in key.right]
    wrong = tuple(text for at, text in enumerate(record.listed) if at not in key.right)
    kind = "several" if len(right) > 1 else "choice"
    if kind == "several" and any("\n" in text for text in right):
        raise BadInput(gettext_noop("It has several right choices, and one has several lines."))
    kind = "order" if key.is_order else kind
    return replace(record, correct="\n".join(right), wrong=wrong, kind_name=kind)


def truth_in(answer: str) -> tuple[Truth | None, str]:
    """Read "False", or "False (it is a star)"."""
    remark = _REMARK.search(answer)
    word = answer[: remark.start()] if remark else answer
    return parse_truth(word), answer[len(word) :].strip(" -–—,.:")


def without_choices(draft: Draft, *, takes_truth: bool) -> QuestionRecord:
    given = [text for each in draft.answers if not is_blank(text := markup.plain(each))]
    if not given:
        raise BadInput(NO_ANSWER)
    if not draft.stem:
        raise BadInput(skipping.TOO_FEW)
    for answer in draft.answers:
        _refuse_losses(answer)
    truth, remark = truth_in(given[0])
    if truth and (takes_truth or (truth.word in {"True", "False"} and len(given[0]) > 1)):
        right, wrong = truth.choices
        return replace(_record(draft, [], remark), correct=right, wrong=(wrong,))
    record = _record(draft, [], "")
    if _OPEN_ANSWER.match(given[0]):
        # With no accepted answer, the host marks what players type.
        return replace(record, kind_name="typed")
    if number := _TOLERANCE.fullmatch(given[0]):
        return replace(record, correct=f"{number[1]} ± {number[2]}", kind_name="number")
    accepted = dict.fromkeys(form for answer in given for form in _accepted_forms(answer))
    return replace(record, correct="\n".join(accepted), kind_name="typed")


def _accepted_forms(answer: str) -> list[str]:
    """Return the answers to accept. "Nile (accept White Nile)" also gives each name alone."""
    bare = _BRACKETS.sub("", answer)
    others = [also[1] for remark in _BRACKETS.findall(answer) if (also := _ALSO.fullmatch(remark))]
    # A slash between numbers is a fraction.
    parted = [] if re.search(r"\d\s/\s\d", bare) else bare.split(" / ")
    return [answer, bare, *parted, *others]


def _record(draft: Draft, choices: list[Styled], remark: str) -> QuestionRecord:
    stem = _without_overall_emphasis(drafts.joined(draft.stem))
    explanation = _without_overall_emphasis(drafts.joined(draft.explanation))
    explanation = Styled.joined([Styled(remark), explanation], "\n").strip()
    for each in (stem, *choices):
        _refuse_losses(each)
    if len(stem.pictures) > 1:
        raise BadInput(skipping.SEVERAL_PICTURES)
    is_formatted = any(map(markup.needs_formatting, (stem, *choices, explanation)))
    write = markup.formatted if is_formatted else markup.plain
    picture, alt = stem.pictures[0] if stem.pictures else (b"", "")
    return QuestionRecord(
        write(stem),
        "",
        (),
        explanation=write(explanation),
        picture=picture,
        picture_alt=alt,
        section=draft.section,
        where=draft.first.paragraph.where,
        listed=tuple(map(write, choices)),
        is_formatted=is_formatted,
    )


def _refuse_losses(text: Styled) -> None:
    """Raise `BadInput` if the text held something that cannot be kept, such as an equation."""
    if text.losses:
        raise BadInput(text.losses[0].template, **text.losses[0].params)


def _without_overall_emphasis(text: Styled) -> Styled:
    """Remove emphasis that covers the whole text, since it stresses nothing."""
    emphasis = (Style.BOLD, Style.ITALIC, Style.UNDERLINE)
    return (
        text.without(*(each for each in emphasis if text.share(each) == 1)) if text.spans else text
    )
