"""Reads one QTI item: its text, its kind and its answers."""

import re
from collections.abc import Iterator
from html import escape
from xml.etree.ElementTree import Element

from trivia.formats.checks import skipping
from trivia.formats.lms import answers
from trivia.formats.lms.answers import Answers
from trivia.formats.lms.drafts import GAP, NOTHING
from trivia.formats.qti import scoring
from trivia.formats.text import html_text, xml_stream
from trivia.formats.text.html_text import Content
from trivia.rules.errors import BadInput, gettext_noop
from trivia.rules.kinds import Poll, entries

# This is above the limits of a matching question, which give a more exact reason to skip it.
MAX_LABELS = 20

_BLANKS = {"multiple_dropdowns_question", "fill_in_multiple_blanks_question"}
# An item that names no type is told by its shape.
_TYPES = {
    *("multiple_choice_question", "true_false_question", "multiple_answers_question", ""),
    *("short_answer_question", "numerical_question", "matching_question", "ordering_question"),
    *("essay_question", "text_only_question", *_BLANKS),
}


class Item:
    def __init__(self, element: Element) -> None:
        self.element = element
        self.metadata = {
            field.findtext("fieldlabel", "").strip(): field.findtext("fieldentry", "").strip()
            for field in element.iterfind("itemmetadata//qtimetadatafield")
        }
        is_essay = self.metadata.get("cc_profile", "").startswith("cc.essay")
        self.type = self.metadata.get("question_type", "essay_question" if is_essay else "")
        parts = [part for each in element.iterfind("presentation") for part in _parts(each)]
        self.materials = [part for part in parts if part.tag == "material"]
        self.responses = [part for part in parts if part.tag != "material"]

    @property
    def question(self) -> Content:
        materials = self.materials
        if len(self.responses) == 1 and self.type not in _BLANKS:
            # A prompt may stand in the response, as do the ends of a list to put in order.
            [response] = self.responses
            materials = [*materials, *response.findall("material"), *response.findall("*/material")]
        html = "".join(map(_html, materials))
        for response in self.responses[:1] if self.type in _BLANKS else ():
            html = html.replace(f"[{response.findtext('material/mattext', '')}]", GAP)
        return html_text.convert(html)

    @property
    def explanation(self) -> Content:
        feedback = {each.get("ident"): each for each in self.element.iterfind("itemfeedback")}
        names = (name for name in ("general_fb", "correct_fb") if name in feedback)
        return next((_text(feedback[name]) for name in names), NOTHING)

    def answers(self, is_survey: bool) -> Answers:
        if self.type not in _TYPES:
            raise skipping.other_kind(self.type.removesuffix("_question").replace("_", " "))
        if self.type == "essay_question":
            return answers.essay()
        if self.type == "text_only_question" or not (self.type or self.responses):
            return answers.description()
        if is_survey:
            return self._survey()
        rules = scoring.rules(self.element)
        if self.type == "matching_question":
            return self._matching(rules)
        if len(self.responses) != 1:
            raise BadInput(skipping.CLOZE if self.responses else skipping.NO_ANSWER)
        [response] = self.responses
        if response.tag == "response_lid":
            return self._picked(response, rules)
        is_decimal = any(each.get("fibtype", "String") != "String" for each in response.iter())
        if self.type == "numerical_question" or is_decimal or response.tag == "response_num":
            return answers.numerical(list(scoring.ranges(rules)))
        if response.tag != "response_str":
            raise skipping.other_kind(response.tag)
        weighed, is_exact = scoring.texts(rules)
        return answers.typed(weighed, is_exact=is_exact)

    def _survey(self) -> Answers:
        """Read a survey question as a poll. Canvas marks its first choice as right, but none is."""
        if (
            self.type not in {"multiple_choice_question", "true_false_question"}
            or not self.responses
        ):
            raise BadInput(gettext_noop("It is part of a survey, so it has no right answer."))
        return Answers(
            Poll, gettext_noop("It is a survey question."), _labels(self.responses[0])[1]
        )

    def _picked(self, response: Element, rules: list[scoring.Rule]) -> Answers:
        labels, texts = _labels(response)
        cardinality = response.get("rcardinality", "").lower()
        if cardinality == "ordered" or self.type == "ordering_question":
            return answers.ordering([texts[at] for at in scoring.sequence(rules, labels)])
        if cardinality == "multiple" or self.type == "multiple_answers_question":
            entries.check_choice_count(labels)
            return answers.several(texts, scoring.ticks(rules, "", labels))
        if self.type == "fill_in_multiple_blanks_question":
            # Canvas lists a blank's accepted answers as choices, and scores only the first.
            return answers.typed([(answers.FULL_MARKS, each.text) for each in texts])
        weighed = zip(scoring.weights(rules, "", labels), texts, strict=True)
        return answers.choices(list(weighed), is_single=True)

    def _matching(self, rules: list[scoring.Rule]) -> Answers:
        pairs, spare = [], []
        for response in _at_most(self.responses):
            item = html_text.convert("".join(map(_html, response.iterfind("material"))))
            labels, texts = _labels(response)
            weights = scoring.weights(rules, response.get("ident", "?"), labels)
            right = {text for text, weight in zip(texts, weights, strict=True) if weight > 0}
            if len(right) != 1 and item != NOTHING:
                reason = gettext_noop("“%(item)s” does not have exactly one right match.")
                raise BadInput(reason, item=item.text[:80])
            pairs += [(item, match) for match in right]
            spare += [(NOTHING, text) for text in texts]
        return answers.matching(pairs + spare)


def _parts(parent: Element) -> Iterator[Element]:
    for child in parent:
        if child.tag == "material" or child.tag.startswith("response_"):
            yield child
        else:
            yield from _parts(child)


def _at_most(elements: list[Element]) -> list[Element]:
    if len(elements) > MAX_LABELS:
        raise BadInput(skipping.TOO_MANY_ANSWERS, limit=MAX_LABELS)
    return elements


def _labels(response: Element) -> tuple[list[str], list[Content]]:
    """Return the identifier and the text of each choice."""
    labels = _at_most(list(response.iter("response_label")))
    return [label.get("ident", "").strip() for label in labels], [*map(_text, labels)]


def _text(parent: Element) -> Content:
    materials = (part for part in _parts(parent) if part.tag == "material")
    return html_text.convert("".join(map(_html, materials)))


def _html(material: Element) -> str:
    parts = []
    for part in material:
        text, media_type = part.text or "", part.get("texttype", "").lower()
        if part.tag == "matimage":
            address = part.get("uri") or f"data:;base64,{text}"
            parts.append(f'<img src="{escape(address)}">')
        elif part.tag not in {"mattext", "matemtext"}:
            is_media = re.fullmatch("mat(?:audio|video|applet|application)", part.tag)
            parts.append("<object></object>" if is_media else "<br>" * (part.tag == "matbreak"))
        elif len(part):
            parts.append(xml_stream.inner_html(part))
        elif "html" in media_type or (not media_type and html_text.is_html(text)):
            parts.append(text)
        else:
            parts.append(escape(text).replace("\n", "<br>"))
    return f"<div>{''.join(parts)}</div>"
