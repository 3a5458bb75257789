"""Works out how Word shows a run of text, from its own properties and those of its styles."""

import re
from collections import Counter
from xml.etree.ElementTree import Element

from trivia.formats.prose.word.parts import is_on, value
from trivia.formats.text.styled import Style

MAX_ANCESTORS = 20

Properties = dict[str, Element]

# If both the paragraph's style and the run's style turn one of these on, Word shows it off.
_TOGGLES = ("b", "i", "strike", "vanish")
_OF_RUNS = (*_TOGGLES, "dstrike", "u", "vertAlign", "highlight", "shd", "color", "rFonts")
_OF_PARAGRAPHS = ("numId", "ilvl", "outlineLvl", "shd")
_SWITCHES = {"b": Style.BOLD, "i": Style.ITALIC, "u": Style.UNDERLINE}
_SCRIPTS = {"subscript": Style.SUBSCRIPT, "superscript": Style.SUPERSCRIPT}
_COLOUR = re.compile(r"[0-9A-Fa-f]{6}")


class Styles:
    def __init__(self, styles: Element, document: Element) -> None:
        by_id = {style.attrib["styleId"]: style for style in styles.iterfind("style[@styleId]")}
        self._names = {key: value(style, "name") for key, style in by_id.items()}
        self._parents = {key: value(style, "basedOn") for key, style in by_id.items()}
        self._own = {
            key: own(style.find("rPr")) | own(style.find("pPr"), _OF_PARAGRAPHS)
            for key, style in by_id.items()
        }
        self._usual_colour = self._find_usual_colour(document)

    def inherited(self, style_id: str) -> Properties:
        found = Properties()
        for _ancestor in range(MAX_ANCESTORS):
            if style_id not in self._own:
                break
            found, style_id = self._own[style_id] | found, self._parents[style_id]
        return found

    def of_paragraph(self, direct: Element | None) -> Properties:
        return self.inherited(value(direct, "pStyle")) | own(direct, _OF_PARAGRAPHS)

    def of_run(self, direct: Element | None, outer: Properties) -> Properties:
        """`outer` holds the properties of the run's paragraph."""
        inner = self.inherited(value(direct, "rStyle"))
        found = outer | inner
        for name in _TOGGLES:
            if is_on(outer.get(name)) and is_on(inner.get(name)):
                del found[name]
        return found | own(direct)

    def name(self, style_id: str) -> str:
        """Return a style's name, which for a built-in style is English in every language."""
        return self._names.get(style_id, style_id).lower()

    def shown(self, run: Properties) -> set[Style]:
        styles = {style for name, style in _SWITCHES.items() if is_on(run.get(name))}
        if script := _SCRIPTS.get(setting(run, "vertAlign")):
            styles.add(script)
        colour = setting(run, "color")
        is_marked = setting(run, "highlight") not in {"", "none", "white"}
        if is_marked or is_shaded(run.get("shd")) or _has_hue(colour, self._usual_colour):
            styles.add(Style.HIGHLIGHT)
        return styles

    def _find_usual_colour(self, document: Element) -> str:
        """Return the colour of most of the text, which therefore marks no answer."""
        lengths = Counter[str]()
        for paragraph in document.iter("p"):
            outer = self.of_paragraph(paragraph.find("pPr"))
            for run in paragraph.iterfind("r"):
                colour = setting(self.of_run(run.find("rPr"), outer), "color")
                lengths[colour] += len(run.findtext("t", ""))
        most = lengths.total() * 2 / 3
        return next((colour for colour, length in lengths.items() if length > most), "")


def own(group: Element | None, names: tuple[str, ...] = _OF_RUNS) -> Properties:
    """Return the properties that are set directly on an element, without inherited ones."""
    children = () if group is None else (*group, *group.iterfind("numPr/*"))
    return {child.tag: child for child in children if child.tag in names}


def setting(properties: Properties, name: str, attribute: str = "val") -> str:
    return properties[name].get(attribute, "") if name in properties else ""


def is_shaded(shading: Element | None) -> bool:
    """Whether the background is coloured. The off-white of pasted web text does not count."""
    fill = "" if shading is None else shading.get("fill", "")
    return bool(_COLOUR.fullmatch(fill)) and min(bytes.fromhex(fill)) < 0xE8


def _has_hue(colour: str, usual: str) -> bool:
    """Whether the text is coloured. Dark grey, as in text from a web page, does not count."""
    if colour == usual or not _COLOUR.fullmatch(colour):
        return False
    channels = bytes.fromhex(colour)
    return max(channels) - min(channels) > 0x30
