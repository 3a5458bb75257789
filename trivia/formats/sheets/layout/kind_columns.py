"""Finds the columns that give a question's kind, unit, options and formatting.

Other people's sheets have headings such as "type", "unit" and "options" that mean other things, so
what a column holds decides, as well as its heading.
"""

import re
from functools import lru_cache

from trivia.formats.sheets import details
from trivia.formats.sheets.layout.columns import CHOICE_ROLES, Layout
from trivia.formats.sheets.layout.headings import parse_heading
from trivia.formats.tables.table import Row
from trivia.rules.errors import BadInput, gettext_noop
from trivia.rules.kinds import KINDS, Choice, Poll, Several, Typed
from trivia.rules.kinds.base import Kind
from trivia.rules.text import fold, squeeze

_SWITCH_SEPARATOR = re.compile(r"[,;\r\n]")
# The names that other tools give to the kinds, as `_letters_of` spells them.
_OTHER_NAMES = {
    "choice": r"multi(?:ple)?(?:choice)?|single(?:choice|select|answer)?|mcq?|radio|quiz|boolean"
    r"|true(?:or)?false|tf",
    "several": r"checkbox(?:es)?|multi(?:ple)?(?:select|answer|response|correct)s?|m[ars]|msq",
    "typed": r"fill(?:in)?(?:the)?(?:blanks?)?|short(?:answer|text)?|type(?:in|answer)|typing|fit?b"
    r"|sa|input|identification|open(?:ended)?",
    "number": r"numeric(?:al)?|num|slider",
    "order": r"(?:re)?order(?:ing)?|sequence|puzzle|jumble",
    "match": r"matching",
    "poll": r"survey",
    "slide": r"content",
}
# The editor's titles in the site's other languages, and other usual names there.
_TRANSLATED_NAMES = {
    "choice": "Eine richtig, Wahr/Falsch, Richtig/Falsch, Una correcta, Verdadero/Falso, QCM, "
    "Choix unique, Choix multiple, Vrai/Faux, Uma certa, Verdadeiro/Falso, اختيار واحد, صح/خطأ",
    "several": "Mehrere richtig, Varias correctas, Várias certas, عدة اختيارات",
    "typed": "Textantwort, Freitext, Kurzantwort, Respuesta escrita, Réponse libre, "
    "Resposta digitada, إجابة مكتوبة",
    "number": "Zahl, Numerisch, Número, Numérica, Nombre, Numérique, عدد",
    "order": "Sortieren, Reihenfolge, Ordenar, Remise en ordre, ترتيب عناصر",
    "match": "Zuordnen, Zuordnung, Emparejar, Paires à relier, Formar pares, توصيل الأزواج",
    "poll": "Umfrage, Encuesta, Sondage, Enquete, استطلاع",
    "slide": "Folie, Diapositiva, Diapositive, شريحة",
    "price": "Preis schätzen, Precio más cercano, Prix le plus proche, "
    "Preço mais próximo, أقرب سعر",
    "stop": "Stopp, قف",
    "hangman": "Ahorcado, Pendu, Forca, الرجل المشنوق",
}
_UNIT_HEADINGS = ("unit", "einheit", "unidad", "unite", "unidade", "الوحدة")
_NOT_ASKED = re.compile(
    r"essay|longanswer|paragraph|draw|wordcloud|brainstorm.*|hotspot|fileupload"
)


@lru_cache(maxsize=256)
def kind_named(cell: str) -> type[Kind] | None:
    """The kind with that name here or in another tool, or with that title in the editor."""
    name = _letters_of(cell)
    for kind in KINDS.values():
        if is_own_name(cell, kind) or re.fullmatch(_OTHER_NAMES.get(kind.name, kind.name), name):
            return kind
    for kind_name, names in _TRANSLATED_NAMES.items():
        if _folded(cell) in map(_folded, names.split(",")):
            return KINDS[kind_name]
    return None


def _folded(name: str) -> str:
    return "".join(filter(str.isalpha, fold(name[:80])))


def is_own_name(cell: str, kind: type[Kind]) -> bool:
    return squeeze(cell[:80]).lower() in (kind.name, kind.title.lower())


def is_open(cell: str) -> bool:
    """Whether a typed question of this name needs no answer, because its owner marks it."""
    return is_own_name(cell, Typed) or _letters_of(cell).startswith("open")


@lru_cache(maxsize=256)
def is_not_asked(cell: str) -> bool:
    """Whether the cell names a kind of another tool's that a quiz does not have."""
    return bool(_NOT_ASKED.fullmatch(_letters_of(cell)))


def _letters_of(name: str) -> str:
    return re.sub(r"[^a-z]", "", name[:80].lower()).removesuffix("question")


def not_asked(name: str) -> BadInput:
    return BadInput(gettext_noop("Its kind, “%(kind)s”, cannot be asked here."), kind=name[:40])


def switches_in(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, map(squeeze, _SWITCH_SEPARATOR.split(cell[:200].lower()))))


def find_switches(layout: Layout) -> int | None:
    """The column headed "options", unless it lists each question's choices."""
    at = _headed(layout, "options")
    if at is None:
        return None
    roles = {parse_heading(layout.heading(each)).role for each in range(layout.width)}
    known = {switch for kind in KINDS.values() for switch in kind.switches}
    fits = [known.issuperset(switches_in(cell)) for cell in layout.values(at)]
    if _headed(layout, "kind") is not None and ("wrong" in roles or any(fits)):
        return at
    return at if roles & {"type", "wrong"} and all(fits) else None


def assign(layout: Layout) -> None:
    """Give roles to the kind's columns, once the other columns have theirs."""
    at = _headed(layout, "formatted")
    if at is not None and at not in layout.roles:
        flags = [details.flag(cell) is not None for cell in layout.values(at)]
        if 2 * sum(flags) >= len(flags):
            layout.roles[at] = "formatted"
    at = _headed(layout, "kind")
    if at is not None and _names_kinds(layout, at):
        layout.roles = {n: role for n, role in layout.roles.items() if role != "type"}
        layout.roles[at] = "type"
    at = _headed(layout, *_UNIT_HEADINGS)
    # In other tools' sheets, a unit is a part of a course.
    if at is not None and at not in layout.roles and has_kinds(layout):
        [kind] = layout.having("type")
        if not any(row.cell(at) and kind_named(row.cell(kind)) is Choice for row in layout.sample):
            layout.roles[at] = "unit"


def has_kinds(layout: Layout) -> bool:
    """Whether the sheet's "type" column holds kinds of question, and not topics or the like."""
    return any(_names_kinds(layout, at) for at in layout.having("type"))


def _names_kinds(layout: Layout, at: int) -> bool:
    """Whether the column's cells name kinds of question, and not topics with the same names."""
    names = {row.cell(at) for row in layout.body} - {""}
    named = {kind_named(name) for name in names if not is_not_asked(name)}
    if not named - {None}:
        return False
    # A topic may be called "number" or "order", but hardly "choice" or "several".
    is_clear = None not in named and not named.isdisjoint({Choice, Several})
    if is_clear or Poll in named or layout.template():
        return True
    answers = layout.having("answer")
    choices = layout.having(*CHOICE_ROLES)

    def is_single_choice(row: Row) -> bool:
        lines = [line for each in answers for line in row.cell(each).splitlines()]
        return len(lines) == 1 and any(map(row.cell, choices))

    return any(
        kind_named(row.cell(at)) not in (None, Choice) and not is_single_choice(row)
        for row in layout.body
    )


def _headed(layout: Layout, *names: str) -> int | None:
    return next((at for at in range(layout.width) if fold(layout.heading(at)) in names), None)
