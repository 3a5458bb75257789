"""Reads the assessments and question banks of one or more QTI 1.2 documents."""

from collections.abc import Callable
from xml.etree.ElementTree import Element

from trivia.formats import messages
from trivia.formats.lms import collector
from trivia.formats.lms.drafts import Draft, no_file
from trivia.formats.messages import QUESTION, Message, Place
from trivia.formats.qti.items import Item
from trivia.formats.records import Options, Reading
from trivia.formats.text import xml_stream
from trivia.rules.errors import BadInput, gettext_noop
from trivia.rules.questions import MAX_CATEGORY
from trivia.rules.text import squeeze

NAME = "QTI 1.2"
ROOT = "questestinterop"
NEWER_ROOTS = {"assessmentItem", "assessmentTest", "qti-assessment-item", "qti-assessment-test"}
ROOTS = {ROOT, *NEWER_ROOTS}
NEWER_QTI = gettext_noop("This is QTI 2 or 3. Export it again as QTI 1.2 or Moodle XML.")

_WANTED = {"item", "itemref", "selection_ordering", "qtimetadatafield"}
_TITLED_QUESTION = gettext_noop("question %(number)d of %(worksheet)s")
_GROUP = gettext_noop("The group “%(title)s” draws %(count)s at random. All of it is imported.")
_MORE_GROUPS = gettext_noop("Further groups imported in that way: %(count)d.")
_ELSEWHERE = gettext_noop(
    "It is in a question bank that the file does not hold. Export the whole course instead."
)


def read(text: str, options: Options) -> Reading:
    if (root := xml_stream.root_name(text)) != ROOT:
        raise BadInput(
            NEWER_QTI
            if root in NEWER_ROOTS
            else gettext_noop("This is not QTI 1.2, which starts with <questestinterop>.")
        )
    reader = Reader(NAME, options.for_quiz)
    reader.read_document(text)
    return reader.finish()


class Reader(collector.Collector):
    """Collects the questions of several documents, since one may refer to a bank in another."""

    def __init__(self, name: str, for_quiz: bool) -> None:
        super().__init__(name, for_quiz)
        self.find_file: Callable[[str], bytes] = no_file
        self.is_survey: Callable[[str], bool] = lambda ident: False
        self._holder: Element | None = None
        self._number = 0
        # These are the identifiers of the banks and items so far, and of those that were copied.
        self._known: set[str | None] = set()
        self._copied: set[str | None] = set()
        self._references: list[tuple[str, Place, str]] = []
        self._group: tuple[Element | None, str] = (None, "")
        self._group_notes: list[Message] = []

    def read_document(self, text: str) -> None:
        xml_stream.parse(text, _WANTED, self._read_element)

    def finish(self) -> Reading:
        for ident, where, title in self._references:
            if ident not in self._known:
                self.reading.skip(where, title, BadInput(_ELSEWHERE))
        self.reading.cautions += messages.first_few(self._group_notes, _MORE_GROUPS)
        return super().finish()

    def _read_element(self, around: list[Element], element: Element, line: int) -> None:
        holder = next((each for each in around if each.tag in {"assessment", "objectbank"}), None)
        parent = around[-1] if around else element
        if holder is not self._holder:
            self._holder, self._number, self.path = holder, 0, ()
            if holder is not None:
                self._known.add(holder.get("ident"))
                self.path = (title,) if (title := _title(holder)) else ()
        if element.tag == "item":
            self._read_item(Item(element), parent)
        elif element.tag == "itemref":
            self._references.append((element.get("linkrefid", ""), self._next_place(), ""))
        elif element.findtext("fieldlabel") == "bank_title":
            self.path = (_name(element.findtext("fieldentry", "")),)
        elif bank := element.findtext(".//sourcebank_ref"):
            self._references.append((bank.strip(), self._next_place(), _title(parent)))
        elif count := element.findtext(".//selection_number"):
            self._group = (parent, element.findtext(".//points_per_item", ""))
            self._group_notes.append(Message(_GROUP, title=_title(parent), count=count[:9]))

    def _next_place(self) -> Place:
        self._number += 1
        return Place(_TITLED_QUESTION if self.path else QUESTION, self._number, *self.path)

    def _read_item(self, item: Item, parent: Element) -> None:
        where, ident, holder = self._next_place(), item.element.get("ident", ""), self._holder
        self._known.add(ident)
        # Canvas keeps each question of a quiz in a bank too.
        if ident in self._copied and holder is not None and holder.tag == "objectbank":
            return
        self._copied.add(item.metadata.get("assessment_question_identifierref"))
        question = item.question
        with self.reading.skipping_if_refused(where, question.text):
            found = item.answers(holder is not None and self.is_survey(holder.get("ident", "")))
            group, points = self._group
            points = (group is parent and points) or item.metadata.get("points_possible", "1")
            draft = Draft(question, found, item.explanation, find_file=self.find_file)
            self.add(draft, where, collector.mark(points))


def _title(element: Element) -> str:
    return _name(element.get("title", ""))


def _name(text: str) -> str:
    return squeeze(text[: 2 * MAX_CATEGORY])[:MAX_CATEGORY].strip()
