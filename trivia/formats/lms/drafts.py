"""Writes a question whose texts came from HTML as a record, formatted only if it needs to be."""

import base64
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from urllib.parse import unquote

from trivia.formats.checks import skipping
from trivia.formats.lms.answers import Answers
from trivia.formats.messages import Message
from trivia.formats.records import QuestionRecord, checked
from trivia.formats.text.html_text import Content
from trivia.rules.errors import BadInput, gettext_noop
from trivia.rules.kinds import Choice, Match, entries

GAP = "_____"
NOTHING = Content("")


def no_file(address: str) -> bytes:
    return b""


@dataclass
class Draft:
    """A question whose texts are still as they came from HTML."""

    question: Content
    answers: Answers
    explanation: Content = NOTHING
    hints: Sequence[Content] = ()
    # This returns the picture at an address, or nothing if the file does not hold it.
    find_file: Callable[[str], bytes] = no_file

    def record(self) -> QuestionRecord:
        """Return the record, or raise `BadInput`. Any change is added to the answers' cautions."""
        answers = self.answers
        listed = (*answers.items, *answers.correct, *answers.wrong)
        helps = (self.explanation, *self.hints[:2])
        self._check_media(listed)
        if any(each.pictures or each.has_media for each in helps):
            change = gettext_noop("A picture or clip in its feedback or hints is left out.")
            answers.cautions.append(Message(change))
        if answers.kind is not Choice and any("\n" in each.text for each in listed):
            answers.cautions.append(Message(gettext_noop("Each entry is put on one line.")))
        if any(each.needs_formatting for each in (self.question, *listed, *helps)):
            record = self._formatted()
        else:
            record = checked(self._written(attrgetter("text")))
        if not self.question.pictures:
            return record
        address, alt = self.question.pictures[0]
        return replace(record, picture=self._picture(address), picture_alt=alt)

    def _check_media(self, listed: Sequence[Content]) -> None:
        if any(each.has_media for each in (self.question, *listed)):
            reason = gettext_noop("It has sound, video or a drawing, which cannot be imported.")
            raise BadInput(reason)
        if any(each.pictures for each in listed):
            raise BadInput(skipping.CHOICE_WITH_PICTURE)
        if len(self.question.pictures) > 1:
            raise BadInput(skipping.SEVERAL_PICTURES)

    def _formatted(self) -> QuestionRecord:
        try:
            record = checked(self._written(attrgetter("formatted")))
        except BadInput as reason:
            record = checked(self._written(attrgetter("text")))
            change = gettext_noop("It is imported as plain text, because formatted: %(reason)s")
            self.answers.warnings.append(Message(change, reason=reason))
            return record
        # Earlier releases stored a single choice as plain text, and that is the same question.
        plain = self._written(attrgetter("text")) if record.is_choice else None
        is_comparable = plain and len(plain.wrong) == len(record.wrong)
        return replace(record, is_formatted=True, as_written=plain if is_comparable else None)

    def _written(self, write: Callable[[Content], str]) -> QuestionRecord:
        answers, kind = self.answers, self.answers.kind

        def entry(content: Content) -> str:
            text = content.text if kind.is_typed else write(content)
            return text if kind is Choice else _on_one_line(text)

        correct = [entry(each) for each in answers.correct]
        if kind is not Choice:
            entries.check_lines(correct)
        if kind is Match:
            sides = zip(map(entry, answers.items), correct, strict=True)
            correct = [" -> ".join(side.replace(" -> ", " → ") for side in pair) for pair in sides]
        clue1, clue2, *_ = *map(write, self.hints[:2]), "", ""
        return QuestionRecord(
            write(self.question),
            "\n".join(correct),
            tuple(filter(None, map(entry, answers.wrong))),
            clue1,
            clue2,
            explanation=write(self.explanation),
            listed=tuple(map(entry, answers.listed)),
            kind_name=kind.name,
            unit=answers.unit,
            switches=answers.switches,
        )

    def _picture(self, address: str) -> bytes:
        if address.startswith("data:"):
            picture = from_base64(unquote(address.partition("base64,")[2]))
        else:
            picture = self.find_file(unquote(address.partition("?")[0]))
        if not picture:
            raise BadInput(skipping.PICTURE_MISSING, name=address[:80])
        return picture


def from_base64(encoded: str) -> bytes:
    try:
        return base64.b64decode("".join(encoded.split()) + "==")
    except ValueError:
        raise BadInput(gettext_noop("Its picture is damaged.")) from None


def _on_one_line(text: str) -> str:
    if "```\n" in text or "\n| --- |" in text:
        raise BadInput(gettext_noop("An entry has a table or several lines of code."))
    return " ".join(filter(None, map(str.strip, text.splitlines())))
