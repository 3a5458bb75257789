"""Reads Moodle XML."""

import re
from functools import partial
from xml.etree.ElementTree import Element

from trivia.formats.checks import skipping
from trivia.formats.lms import answers, collector
from trivia.formats.lms.answers import Answers, Range
from trivia.formats.lms.drafts import NOTHING, Draft, from_base64
from trivia.formats.messages import LINE, Message, Place
from trivia.formats.moodle import common
from trivia.formats.records import Options, Reading
from trivia.formats.text import xml_stream
from trivia.formats.text.html_text import Content, Image
from trivia.rules.errors import BadInput, gettext_noop
from trivia.rules.kinds import Several

NAME = "Moodle XML"
# Our export gives this tag to a question of that kind, which may have only one right choice.
SEVERAL_TAG = "several right"

_TRUTHS = {"true": Content("True"), "false": Content("False")}


def read(text: str, options: Options) -> Reading:
    if (root := xml_stream.root_name(text)) not in {"quiz", "question", ""}:
        raise BadInput(
            gettext_noop("This is not Moodle XML: it starts with <%(tag)s>, not <quiz>."),
            tag=root[:40],
        )
    reader = _Reader(NAME, options.for_quiz)
    xml_stream.parse(text, {"question"}, reader.read_question)
    return reader.finish()


class _Reader(common.Reader):
    def read_question(self, around: list[Element], question: Element, line: int) -> None:
        kind, where = question.get("type", "").strip().lower(), Place(LINE, line)
        if kind == "category":
            # Moodle does not double the slash of a translation's closing tag in every version.
            text = _source(question.find("category"))[0].replace("<//", "</")
            self.path = common.path(self.in_one_language(text))
            return
        stem = self._text(question.find("questiontext"))
        with self.reading.skipping_if_refused(where, stem.text):
            hints = (self._text(hint) for hint in question.iterfind("hint"))
            draft = Draft(
                _with_old_picture(stem, question),
                self._answers(question, kind),
                self._text(question.find("generalfeedback")),
                [hint for hint in hints if hint.text],
                partial(_embedded_file, question),
            )
            self.add(draft, where, collector.mark(question.findtext("defaultgrade", "1")))

    def _text(self, element: Element | None) -> Content:
        return NOTHING if element is None else self.content(*_source(element))

    def _answers(self, question: Element, kind: str) -> Answers:
        given = question.findall("answer")
        answers.check_count(len(given) + len(question.findall("subquestion")))
        match kind:
            case "multichoice" | "truefalse" | "multichoiceset" | "oumultiresponse":
                return self._choices(question, kind, given)
            case "shortanswer":
                weighed = [(_weight(each), self.typed_answer(_source(each)[0])) for each in given]
                is_exact = _setting(question, "usecase") in {"1", "true"}
                return answers.typed_patterns(weighed, is_exact=is_exact)
            case "numerical":
                return self._numerical(question, given)
            case "matching" | "match" | "ddmatch":
                parts = question.iterfind("subquestion")
                pairs = [(self._text(each), self._text(each.find("answer"))) for each in parts]
                return answers.matching(pairs)
            case "ordering":
                return self._ordering(given)
            case "essay" if _setting(question, "responseformat") != "noinline":
                return answers.essay()
            case "description":
                return answers.description()
        raise _other_kind(kind, len(given))

    def _choices(self, question: Element, kind: str, given: list[Element]) -> Answers:
        is_single = _setting(question, "single") not in {"false", "0"}
        is_single &= kind in {"multichoice", "truefalse"}
        weights, texts = [_weight(each) for each in given], [self._text(each) for each in given]
        if kind == "truefalse":
            texts = [_TRUTHS.get(each.text, each) for each in texts]
        found = answers.choices(list(zip(weights, texts, strict=True)), is_single=is_single)
        tags = [tag.text for tag in question.iterfind("tags/tag/text")]
        if SEVERAL_TAG in tags and not is_single:
            found.kind, found.called = Several, skipping.SEVERAL_RIGHT
        return found

    def _numerical(self, question: Element, given: list[Element]) -> Answers:
        weighed = []
        for answer in given:
            # A star stands for any other number, and only carries feedback.
            if (text := self.typed_answer(_source(answer)[0])) not in {"*", ""}:
                tolerance = abs(answers.number(_setting(answer, "tolerance") or "0"))
                weighed.append((_weight(answer), Range(answers.number(text), tolerance)))
        units = [
            (collector.mark(_setting(unit, "multiplier") or "1"), name)
            for unit in question.iterfind("units/unit")
            if (name := unit.findtext("unit_name", "").strip())
        ]
        found = answers.numerical(weighed, next((name for size, name in units if size == 1), ""))
        if others := [name for _, name in units if name != found.unit]:
            change = gettext_noop("It does not accept the file's other units, such as %(unit)s.")
            found.cautions.append(Message(change, unit=others[0][:40]))
        return found

    def _ordering(self, given: list[Element]) -> Answers:
        found = answers.ordering([self._text(each) for each in given])
        # Moodle writes each item's place as its fraction, but reads only the order of the file.
        places = [_weight(each) for each in given]
        if len(set(places)) == len(places) and places != sorted(places):
            doubt = gettext_noop("Its items are taken in the file's order, not by their numbers.")
            found.warnings.append(Message(doubt))
        return found


def _other_kind(kind: str, answer_count: int) -> BadInput:
    if kind in {"cloze", "multianswer"}:
        return BadInput(skipping.CLOZE)
    if kind == "essay":
        return BadInput(gettext_noop("It is an essay question that asks for a file."))
    if not kind:
        untyped = gettext_noop("The question has no type.")
        return BadInput(untyped if answer_count > 1 else skipping.TOO_FEW)
    return skipping.other_kind(kind)


def _with_old_picture(stem: Content, question: Element) -> Content:
    """Add the picture of a file from before Moodle 2, where it had its own element."""
    encoded = question.findtext(".//image_base64", "").strip().rpartition(",")[2]
    address = f"data:;base64,{encoded}" if encoded else question.findtext("image", "").strip()
    return stem._replace(pictures=(Image(address, ""),)) if address and not stem.pictures else stem


def _embedded_file(question: Element, address: str) -> bytes:
    name = address.removeprefix("@@PLUGINFILE@@").lstrip("/")
    for file in question.iterfind("questiontext//file"):
        if (file.get("path", "/") + file.get("name", "")).lstrip("/") == name:
            return from_base64(file.text or "")
    return b""


def _weight(answer: Element) -> float:
    fraction = answer.get("fraction", "").strip() or "0"
    if not re.fullmatch(r"[-+]?[0-9]+(?:[.,][0-9]*)?%?", fraction):
        raise BadInput(gettext_noop("The fraction “%(text)s” is no number."), text=fraction[:40])
    return float(fraction.replace(",", ".").rstrip("%"))


def _setting(parent: Element, name: str) -> str:
    return _source(parent.find(name))[0].strip().lower()


def _source(element: Element | None) -> tuple[str, str]:
    """Return the element's text and Moodle's name for its format."""
    if element is None:
        return "", ""
    holder = element.find("text")
    if holder is not None and len(holder):
        return xml_stream.inner_html(holder), "html"
    return (element if holder is None else holder).text or "", element.get("format", "").lower()
