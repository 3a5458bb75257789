"""Works out the numbers and bullets of Word's lists, which a document does not store."""

import re
from string import ascii_lowercase
from typing import NamedTuple
from xml.etree.ElementTree import Element

from trivia.formats.prose.word import symbols
from trivia.formats.prose.word.parts import value
from trivia.formats.prose.word.styles import Properties, own, setting

MAX_LABEL = 100

_ALPHABETS = {
    "lowerLetter": ascii_lowercase,
    "upperLetter": ascii_lowercase.upper(),
    "russianLower": "абвгдежзиклмнопрстуфхцчшщыэюя",
    "russianUpper": "АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЫЭЮЯ",
    "thaiLetters": "กขคงจฉชซ",
}
_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
# These bullets can mark an answer. Any other is written as a dot.
_MARKS = {"✓", "✔", "☑", "☒", "☐", "✗", "◉"}
_PLACEHOLDER = re.compile(r"%([1-9])")


class Level(NamedTuple):
    start: int = 1
    format: str = "none"
    text: str = ""
    # It restarts after any of this many levels at the top.
    restarted_by: int = 9
    paragraph_style: str = ""
    properties: Properties = {}


class Label(NamedTuple):
    depth: int
    text: str
    properties: Properties


class Numbering:
    def __init__(self, numbering: Element) -> None:
        abstract = {each.get("abstractNumId"): each for each in numbering.iterfind("abstractNum")}
        levels = {key: _levels(each, "lvl") for key, each in abstract.items()}
        # A definition may only name a list style, whose own definition has the levels.
        by_style = {value(each, "styleLink", "-"): key for key, each in abstract.items()}
        real = {
            key: by_style.get(value(each, "numStyleLink"), key) for key, each in abstract.items()
        }
        self._lists: dict[str, tuple[str | None, dict[int, Level]]] = {}
        self._restarts: dict[tuple[str, int], int] = {}
        for each in numbering.iterfind("num"):
            name, key = each.get("numId", ""), real.get(value(each, "abstractNumId"))
            self._lists[name] = key, levels.get(key, {}) | _levels(each, "lvlOverride/lvl")
            for override in each.iterfind("lvlOverride[startOverride]"):
                start = _number(value(override, "startOverride"))
                self._restarts[name, _number(override.get("ilvl", ""))] = start
        # Lists that share a definition count on from each other.
        self._counts: dict[str | None, dict[int, int]] = {}
        self._begun: set[tuple[str, int]] = set()

    def next_label(self, paragraph: Properties, style_id: str) -> Label | None:
        name = setting(paragraph, "numId")
        key, levels = self._lists.get(name, (None, {}))
        linked = (at for at, level in levels.items() if level.paragraph_style == style_id != "")
        depth = _number(setting(paragraph, "ilvl")) if "ilvl" in paragraph else next(linked, 0)
        if name == "0" or depth not in levels:
            return None
        counts = self._counts.setdefault(key, {})
        self._count(name, depth, levels, counts)
        level = levels[depth]
        if level.format == "bullet":
            sign = symbols.shown(level.text, setting(level.properties, "rFonts", "ascii"))
            return Label(depth, sign if sign in _MARKS else "•", {})

        def number(placeholder: re.Match[str]) -> str:
            at = int(placeholder[1]) - 1
            return _written(counts.get(at, 1), levels.get(at, Level()).format)

        return Label(depth, _PLACEHOLDER.sub(number, level.text).strip(), level.properties)

    def _count(
        self, name: str, depth: int, levels: dict[int, Level], counts: dict[int, int]
    ) -> None:
        if (name, depth) in self._restarts and (name, depth) not in self._begun:
            counts.pop(depth, None)
        self._begun.add((name, depth))
        for at, level in levels.items():
            if at == depth and at in counts:
                counts[at] += 1
            elif at <= depth:
                counts.setdefault(at, self._restarts.get((name, at), level.start))
            elif depth < level.restarted_by:
                counts.pop(at, None)


def _levels(definition: Element, path: str) -> dict[int, Level]:
    return {
        _number(level.get("ilvl", "")) % 9: Level(
            _number(value(level, "start")),
            value(level, ".//numFmt", "decimal"),
            value(level, "lvlText")[:MAX_LABEL],
            _number(value(level, "lvlRestart", "9")),
            value(level, "pStyle"),
            own(level.find("rPr")),
        )
        for level in definition.iterfind(path)
    }


def _number(text: str) -> int:
    return int(text[:9]) if text.isdecimal() else 0


def _written(number: int, number_format: str) -> str:
    """Write a number in a list's format. An unknown format gives digits."""
    if (alphabet := _ALPHABETS.get(number_format)) and 0 < number < 200:
        rounds, at = divmod(number - 1, len(alphabet))
        return alphabet[at] * (rounds + 1)
    if number_format.endswith("Roman") and 0 < number < 100:
        tens = _ROMAN_UNITS[number // 10].translate(str.maketrans("ivx", "xlc"))
        roman = tens + _ROMAN_UNITS[number % 10]
        return roman.upper() if number_format == "upperRoman" else roman
    return {"none": "", "bullet": "", "decimalZero": f"{number:02}"}.get(number_format, str(number))
