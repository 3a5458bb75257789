"""Reads Moodle's GIFT format."""

import re
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from trivia.formats.checks import skipping
from trivia.formats.lms import answers
from trivia.formats.lms.answers import Answers, Range
from trivia.formats.lms.drafts import GAP, Draft
from trivia.formats.messages import Message
from trivia.formats.moodle import common, gift_syntax
from trivia.formats.moodle.gift_syntax import Question, unmask_escapes
from trivia.formats.records import Options, Reading
from trivia.formats.text import html_text
from trivia.formats.text.html_text import Content
from trivia.rules.errors import BadInput, gettext_noop
from trivia.rules.kinds import Several
from trivia.rules.questions import DEFAULT_VALUE

NAME = "GIFT"

_TITLE = re.compile(r"\s*+::(.*?)::", re.DOTALL)
_MARKUP = re.compile(r"\A\s*+\[(html|moodle|plain|markdown)\]", re.IGNORECASE)
_TRUE_OR_FALSE = re.compile(r"(T|TRUE|F|FALSE)\s*+(?:#|$)", re.IGNORECASE)
_WEIGHT = re.compile(r"\s*+%([-+]?[0-9]{1,3}(?:[.,][0-9]*+)?)%")
_MARK = re.compile(r"~=?|=")
# A # starts feedback, unless it is part of an HTML entity such as `&#39;`.
_FEEDBACK = re.compile(r"(?<!&)#|#(?!x?[0-9a-fA-F]{1,7};)")
_SHARP = re.compile(r"\b[A-G]#(?!\S)")
# Moodle takes a lone answer without its =. Braces that follow a letter or a sign are LaTeX.
_BARE_ANSWER = re.compile(r"([^{}]*[\s?:]|)\{([^{}~=]++)\}([^{}]*+)", re.DOTALL)


def read(text: str, options: Options) -> Reading:
    reader = _Reader(NAME, options.for_quiz)
    path = lru_cache(1)(lambda category: common.path(reader.in_one_language(category)))
    for question in gift_syntax.questions(text):
        reader.path = path(question.category)
        reader.read_question(question)
    return reader.finish()


class _Reader(common.Reader):
    def read_question(self, question: Question) -> None:
        if bare := None if question.answers else _BARE_ANSWER.fullmatch(question.before):
            question = question._replace(before=bare[1], answers=[f"={bare[2]}"], after=bare[3])
        source = _stem(question)
        syntax = named[1].lower() if (named := _MARKUP.match(source)) else "moodle"
        convert = partial(self._text, syntax)
        stem = convert(source)
        with self.reading.skipping_if_refused(question.where, stem.text):
            body, _, explanation = _between_braces(question).partition("####")
            if re.search(r"\n\s?[ \t]*+[=~]", explanation):
                raise BadInput(gettext_noop("A choice stands after the general feedback (####)."))
            found = self._answers(body.strip(), convert) if question.answers else _slide(question)
            if bare:
                doubt = gettext_noop("“%(answer)s” has no = before it, and is taken as the answer.")
                found.warnings.append(Message(doubt, answer=found.correct[0].text[:80]))
            # With only one right choice, our own export of this kind reads as a single choice.
            if question.extras.get("kind") == Several.name and not found.called:
                found.kind, found.called = Several, skipping.SEVERAL_RIGHT
            draft = Draft(stem, found, convert(explanation))
            self.add(draft, question.where, **_fields(question.extras))

    def _text(self, syntax: str, text: str) -> Content:
        if named := _MARKUP.match(text):
            text, syntax = text[named.end() :], named[1].lower()
        return self.content(unmask_escapes(text), syntax)

    def _answers(self, body: str, convert: Callable[[str], Content]) -> Answers:
        answers.check_count(body.count("~") + body.count("="))
        if truth := _TRUE_OR_FALSE.match(body):
            return answers.choice([Content("True"), Content("False")], int(truth[1][0] in "Ff"))
        if not body:
            return answers.essay()
        if body[0] == "#":
            return _numerical(body[1:])
        if body[0] == ">":
            # The first line holds Moodle's settings for the question.
            return answers.ordering(
                [convert(line) for line in body.split("\n")[1:] if line.strip()]
            )
        if body[0] not in "=~":
            raise BadInput(skipping.CLOZE)
        marked = _split_choices(body)
        if "~" not in body and "->" in body:
            return answers.matching([_pair(text, convert) for _, text in marked])
        weighed = [_split_weight(mark, text) for mark, text in _without_feedback(marked)]
        if "~" not in body:
            texts = [(weight, _MARKUP.sub("", text, 1)) for weight, text in weighed]
            return answers.typed_patterns(
                [(weight, self.typed_answer(unmask_escapes(text))) for weight, text in texts]
            )
        is_single = any(weight >= answers.FULL_MARKS for weight, _ in weighed)
        choices = [(weight, convert(text)) for weight, text in weighed]
        return answers.choices(choices, is_single=is_single)


def _stem(question: Question) -> str:
    """Return the question's text without its title, and with a gap for answers inside it."""
    text, after = question.before, question.after
    if title := _TITLE.match(text):
        text = text[title.end() :]
        if not (text.strip() or after.strip()):
            text = title[1]
    # Text after the answers makes a missing-word question, unless it is only a closing tag or
    # punctuation after a finished sentence.
    rest = html_text.convert(unmask_escapes(after), "html").text
    is_finished = text.rstrip().endswith((*".?!",)) and not any(map(str.isalnum, rest))
    if rest and not is_finished and not after.lstrip().startswith("//"):
        is_statement = _TRUE_OR_FALSE.match(question.answers[0].strip())
        return text.rstrip() + after if is_statement else text + GAP + after
    return text + after if "<" in after else text


def _between_braces(question: Question) -> str:
    if not question.is_closed:
        raise BadInput(gettext_noop("Its answers have no closing brace."))
    if len(question.answers) > 1:
        raise BadInput(skipping.CLOZE)
    if question.answers:
        if question.after.count("}") > question.after.count("{"):
            raise BadInput(gettext_noop("It has a brace too many. Write a plain one as \\}."))
        return question.answers[0]
    # A slide made of a broken question would show its answers.
    if re.search(r"[{}]|^\s*+[=~]", re.sub(r"\{mlang[^{}]*+\}", "", question.before), re.MULTILINE):
        raise BadInput(gettext_noop("Its answers must be in braces, each starting with = or ~."))
    return ""


def _slide(question: Question) -> Answers:
    """Treat a text without answers as a slide."""
    found = answers.description()
    if not (question.extras or _TITLE.match(question.before)):
        found.cautions.append(Message(gettext_noop("It has no answers, so it becomes a slide.")))
    return found


def _pair(text: str, convert: Callable[[str], Content]) -> tuple[Content, Content]:
    item, arrow, match = text.partition(" -> " if " -> " in text else "->")
    if not arrow:
        reason = gettext_noop("“%(line)s” is not a pair. Write a plain = as \\=.")
        raise BadInput(reason, line=convert(text).text[:80])
    return convert(item), convert(match)


def _numerical(body: str) -> Answers:
    """Read `3:1` or `2..4`, or several of those with weights. What follows a ~ is feedback."""
    weighed = []
    for part in body.partition("~")[0].split("="):
        weight, text = _split_weight("=", unmask_escapes(part.partition("#")[0]))
        low, is_range, high = text.partition("..")
        target, _, tolerance = text.partition(":")
        if is_range:
            weighed.append((weight, Range.between(answers.number(low), answers.number(high))))
        elif target.strip() not in {"*", ""}:
            margin = abs(answers.number(tolerance.strip() or "0"))
            weighed.append((weight, Range(answers.number(target), margin)))
    return answers.numerical(weighed)


def _split_choices(body: str) -> list[tuple[str, str]]:
    """Return (mark, text) pairs. Spacing tells a mark from an unescaped sign, as in `E=mc²`."""
    marks = list(_MARK.finditer(body))
    # Each gap is the white space before a mark. It contains a newline if the mark starts a line.
    gaps = [
        (text := body[start : mark.start()])[len(text.rstrip()) :]
        for start, mark in zip([0, *(mark.end() for mark in marks)], marks, strict=False)
    ]
    gaps[0] = "\n"
    rows = sum("\n" in gap for gap in gaps)
    tildes = [gap for gap, mark in zip(gaps, marks, strict=True) if mark[0] != "="]
    if rows > 2 and sum("\n" not in gap for gap in tildes) == 1:
        raise BadInput(gettext_noop("A line has a ~ in the middle. Write a plain one as \\~."))
    is_listed = rows > 1 and all("\n" in gap for gap in tildes)
    is_spaced = all(tildes) and any(gaps[1:])

    kept = []
    for gap, mark in zip(gaps, marks, strict=True):
        is_sum = is_listed and not body[mark.end() : mark.end() + 1].strip("= \n")
        if mark[0] != "=" or "\n" in gap or not (is_sum or (is_spaced and not gap)):
            kept.append(mark)
    ends = [*(mark.start() for mark in kept[1:]), len(body)]
    return [(mark[0], body[mark.end() : end]) for mark, end in zip(kept, ends, strict=True)]


def _without_feedback(marked: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Strip feedback. If no choice clearly has any, the # in `C#` is taken as part of the text."""
    if any(_FEEDBACK.search(_SHARP.sub("", text)) for _, text in marked):
        return [(mark, _FEEDBACK.split(text, 1)[0]) for mark, text in marked]
    if any(_SHARP.search(text.rstrip()[:-1] + "x") for _, text in marked):
        raise BadInput(gettext_noop("A # may be a sharp or feedback. Write a plain one as \\#."))
    return marked


def _split_weight(mark: str, text: str) -> tuple[float, str]:
    if weight := _WEIGHT.match(text):
        return float(weight[1].replace(",", ".")), text[weight.end() :]
    return (answers.FULL_MARKS if "=" in mark else 0), text


def _fields(extras: dict[str, str]) -> dict[str, Any]:
    """The record's fields that our export keeps in comments."""
    if not extras:
        return {}
    value, difficulty = extras.get("value", ""), extras.get("difficulty", "")
    return {
        **{name: extras.get(name, "") for name in ("clue1", "clue2", "source")},
        **({"is_formatted": True} if "formatted" in extras else {}),
        "difficulty": difficulty if difficulty in {"easy", "hard"} else "normal",
        "value": int(value) if value.isdecimal() and len(value) < 10 else DEFAULT_VALUE,
        "has_value": value.isdecimal(),
    }
