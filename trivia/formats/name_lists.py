"""Reads a list of people's names, typed one a line or pasted from a sheet."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from trivia.formats.messages import Message, first_few, listed
from trivia.formats.tables import delimited
from trivia.formats.tables.table import Row
from trivia.formats.text import lines
from trivia.rules import groups, nicknames
from trivia.rules.errors import BadInput, gettext_noop
from trivia.rules.text import fold

Item = TypeVar("Item")

MAX_CHARACTERS = 500_000
MAX_TITLE_ROWS = 6
MORE = gettext_noop("and %(count)d more")

# Headings are compared without case, accents, spaces and punctuation. The likeliest come first.
_WHOLE = (
    *("fullname", "name", "displayname", "teamname", "nombrecompleto", "nomcomplet"),
    *("nom", "nombre", "nome", "naam", "nickname", "nameofstudent", "nameofpupil"),
    *("nomecompleto", "vollstandigername", "الاسم", "الاسمالكامل", "اسمالطالب"),
)
_PEOPLE = ("student", "pupil", "learner", "child", "member", "participant", "player", "team")
_OTHER_PEOPLE = ("schuler", "alumno", "estudiante", "eleve", "aluno", "الطالب")
_FIRST = (
    *("firstname", "first", "forename", "givenname", "vorname", "prenom", "voornaam"),
    *("الاسمالأول", "الاسمالاول"),
)
_MIDDLE = ("middlename", "middle", "tussenvoegsel")
_LAST = (
    *("lastname", "last", "surname", "familyname", "nachname", "familienname", "nomdefamille"),
    *("apellido", "cognome", "sobrenome", "achternaam", "اسمالعائلة", "اللقب"),
)
_OWNER = re.compile(rf"^(?:{'|'.join(_PEOPLE[:-1])}|legal)(?:s(?!urname))?(?=.*name)")
_SUMS = {"total", "totals", "average", "count"}
_FLAGS = {"m", "f", "x", "male", "female", "boy", "girl", "yes", "no", "y", "n", "true", "false"}

_EMAIL_AFTER = re.compile(r"(?: -)?[ ,;] ?[<(]?[\w.+'-]{1,64}@[\w-]+\.[\w.-]+[>)]?[,;]?$")
_LIST_MARK = re.compile(r"(?:\d{1,4}[.)](?!\d)|[•◦▪·]|[-*\u2013] ) ?(?=.)")
_LEADING_NUMBER = re.compile(r"(\d{1,4}) (?=.)")


class NameList(NamedTuple):
    names: list[str]
    # These say what was left out.
    notes: list[Message]


def read(text: str) -> NameList:
    """Return the names. Columns are joined, but one cell such as "Smith, Ann" stays as it is."""
    rows = _rows(text.removeprefix("\ufeff"))
    if len(rows) == 1 and any(cell.count(",") > 1 for cell in rows[0].cells):
        raise BadInput(gettext_noop("That is one line with commas. Put each name on its own line."))
    header = _header(rows)
    if header:
        columns = _headed_columns(header.cells, rows[rows.index(header) + 1 :])
    else:
        columns, header = _guessed_columns(rows)
    named, left_out = [], []
    for row in rows:
        name = " ".join(filter(None, (row.cell(at) for at in columns)))
        is_heading = header and (row.number <= header.number or row.cells == header.cells)
        if name and not is_heading and not (len(row.cells) > 1 and _letters(name) in _SUMS):
            named.append((row.number, name))
        else:
            left_out.append(_quoted(row))
    names = _checked(_without_list_marks(named))
    if rows and not names:
        raise BadInput(gettext_noop("There are no names here, only %(line)s."), line=left_out[0])
    body = [row for row in rows if not header or row.number > header.number]
    left_out += _other_columns(body, columns, header)
    if any(_EMAIL_AFTER.search(name) for _number, name in named):
        left_out.append(Message(gettext_noop("the email addresses")))
    note = Message(gettext_noop("Left out: %(things)s."), things=listed(first_few(left_out, MORE)))
    return NameList(names, [note] if left_out else [])


def _rows(text: str) -> list[Row]:
    table = delimited.read(text, _is_header, delimiter=_delimiter(text))
    if len(table.rows) > groups.MAX_MEMBERS + 50:  # Headings and totals are not members.
        raise groups.too_many_members(len(table.rows))
    # No name is this long, and the cut bounds the work on each cell.
    rows = (Row(row.number, [groups.tidy(c[:500]) for c in row.cells]) for row in table.rows)
    return [row for row in rows if any(row.cells)]


def _delimiter(text: str) -> str:
    """Find the delimiter. A comma counts only in a clear table, since names may hold commas."""
    sample = [line.text[:1000] for line in lines.non_blank(text[:20_000])]
    if "\t" in text or not sample:
        return "\t"
    if sample[0].lower().lstrip('"').startswith("sep="):
        return ""
    for each in ";|,":
        split = [re.sub(r'"[^"]*"', "a", line).split(each) for line in sample]
        is_table = _most(split, lambda cells: len(cells) > 1)
        top = [line.split(each) for line in sample[:MAX_TITLE_ROWS] if each in line]
        has_header = any(_is_header(cells) and not _is_one_heading(cells) for cells in top)
        if has_header or (is_table and (each != "," or _most(split, _is_csv))):
            return each
    return "\t"


def _is_one_heading(cells: list[str]) -> bool:
    """Whether it is "Surname, First name", as it stands above names written in that way."""
    return len(cells) == 2 and cells[1].startswith(" ") and _heading(cells[0]) in _LAST


def _is_csv(cells: list[str]) -> bool:
    is_tight = len(cells) > 1 and not any(cell.startswith(" ") for cell in cells)
    return is_tight or any(not _letters(cell) or "@" in cell for cell in cells)


def _letters(cell: str) -> str:
    return "".join(filter(str.isalpha, fold(cell[:200])))


def _heading(cell: str) -> str:
    """Normalise a cell for comparing with known headings. A name such as "Team 1" gives ""."""
    if any(map(str.isdigit, cell)) or "#" in cell:
        return ""
    return _OWNER.sub("", _letters(cell)).removesuffix("s")


def _is_header(cells: list[str]) -> bool:
    known = {*_WHOLE, *_PEOPLE, *_OTHER_PEOPLE, *_FIRST, *_LAST}
    if any(cell and (not _letters(cell) or "@" in cell) for cell in cells[1:]):
        # "Ann, Child, 7" is a pupil, but a gradebook's columns can be headed by dates.
        known = {each for each in known if "name" in each}
    filled = [cell for cell in cells if cell.strip()]
    if len(filled) == 1 and all(_heading(part) in known for part in filled[0].split(",")):
        return True
    headings = [_heading(cell) for cell in filled]
    # Last, Child and Player are surnames too, so beside a plain word they prove nothing.
    sure = set(headings) & known - {"last", "child", "player"}
    return bool(sure) or sum(each in known for each in headings) > 1


def _header(rows: list[Row]) -> Row | None:
    """Find the header. Below the first row a lone cell must say "name", or it may be a team."""
    for at, row in enumerate(rows[:MAX_TITLE_ROWS]):
        filled = list(filter(None, row.cells))
        if _is_header(row.cells) and (not at or len(filled) > 1 or "name" in _heading(filled[0])):
            return row
    return None


def _headed_columns(cells: list[str], body: list[Row]) -> list[int]:
    """Return the columns that make up a name, in the order in which they are joined."""
    headings = [_heading(cell) for cell in cells]

    def find(known: Sequence[str]) -> int | None:
        return next((headings.index(each) for each in known if each in headings), None)

    first, middle, last, whole = find(_FIRST), find(_MIDDLE), find(_LAST), find(_WHOLE)
    part = last if first is None else first
    if part is None:
        whole = find(_PEOPLE + _OTHER_PEOPLE) if whole is None else whole
        return [next(at for at, cell in enumerate(cells) if cell) if whole is None else whole]
    if whole is not None and None in (first, last):
        if _most(body, lambda row: {*row.cell(part).split()} < {*_words(row.cell(whole))}):
            return [whole]
        # Beside "Surname", "Name" is the first name. Beside "Vorname", it is the last.
        first, last = (whole, last) if first is None else (first, whole)
    return [at for at in (first, middle, last) if at is not None]


def _words(name: str) -> list[str]:
    return name.replace(",", " ").split()


def _guessed_columns(rows: list[Row]) -> tuple[list[int], Row | None]:
    """The columns of names, and the first row if it is a header in words that are not known."""
    width = max((len(row.cells) for row in rows), default=0)
    filled = {at: cells for at in range(width) if (cells := _column(rows, at))}
    if all(len(list(filter(None, row.cells))) == 1 for row in rows):
        return list(filled), None
    columns = [at for at, cells in filled.items() if not _most(cells, _is_detail)]
    # A name can have a number too, as "Table 9" has.
    columns = columns or [at for at, cells in filled.items() if _most(cells, _has_words)]
    if not 1 <= len(columns) <= 2 or not _can_be_joined([filled[at] for at in columns]):
        raise BadInput(
            gettext_noop(
                "It is not clear what the name is in %(line)s. Put one name on each line, or head "
                "the columns “Name”, or “First name” and “Last name”."
            ),
            line=_quoted(max(rows, key=lambda row: len(list(filter(None, row.cells))))),
        )
    details = [at for at in filled if at not in columns]
    tops = [rows[0].cell(at) for at in details]
    is_header = bool(tops) and all(top and not _is_detail(top) for top in tops)
    return columns, rows[0] if is_header else None


def _can_be_joined(columns: list[list[str]]) -> bool:
    """Whether the columns are first and last names, and not a name beside a class or tutor."""
    if len(columns) == 1:
        return True
    has_whole_names = any(_most(cells, lambda cell: " " in cell) for cells in columns)
    repeats = any(len(cells) > 3 and 2 * len(set(cells)) <= len(cells) for cells in columns)
    return not has_whole_names and not repeats


def _is_detail(cell: str) -> bool:
    """Whether the cell holds something other than a name, such as a number or an address."""
    is_flag = cell.lower() in _FLAGS
    return is_flag or "@" in cell or any(map(str.isdigit, cell)) or not _letters(cell)


def _has_words(cell: str) -> bool:
    return "@" not in cell and len(_letters(cell)) > 1 and cell.lower() not in _FLAGS


def _most(items: Sequence[Item], test: Callable[[Item], bool]) -> bool:
    return 2 * sum(map(test, items)) > len(items)


def _column(rows: list[Row], at: int) -> list[str]:
    return [cell for row in rows if (cell := row.cell(at))]


def _without_list_marks(named: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Remove bullets and numbers. Bare numbers must count up, to spare "4 Non Blondes"."""
    numbers = [int(found[1]) for _line, name in named if (found := _LEADING_NUMBER.match(name))]
    is_counted = len(named) > 1 and numbers == list(range(1, len(named) + 1))
    mark = _LEADING_NUMBER if is_counted else _LIST_MARK
    return [(line, name[m.end() :] if (m := mark.match(name)) else name) for line, name in named]


def _checked(named: list[tuple[int, str]]) -> list[str]:
    """Return the tidied names, and refuse the list if one is not valid or is there twice."""
    if len(named) > groups.MAX_MEMBERS:
        raise groups.too_many_members(len(named))
    names, twins = [], []
    first_lines: dict[str, int] = {}
    for line, typed in named:
        try:
            name = groups.check_name(_EMAIL_AFTER.sub("", typed).rstrip(",; "))
        except BadInput as refusal:
            message = gettext_noop("Look at %(line)s. %(problem)s")
            raise BadInput(message, line=_quoted(Row(line, [typed])), problem=refusal) from None
        if (first := first_lines.setdefault(nicknames.key(name), line)) != line:
            message = gettext_noop("“%(name)s” on lines %(first)d and %(line)d")
            twins.append(Message(message, name=name, first=first, line=line))
        names.append(name)
    if twins:
        raise BadInput(
            gettext_noop(
                "The same name is there twice: %(twins)s. Add an initial to tell two people "
                "apart, or delete the repeat."
            ),
            twins=listed(first_few(twins, MORE)),
        )
    return names


def _other_columns(body: list[Row], columns: list[int], header: Row | None) -> list[Message]:
    width = max((len(row.cells) for row in body), default=0)
    return [
        Message(
            gettext_noop("column %(number)d (“%(text)s”)"),
            number=at + 1,
            text=_short((header and header.cell(at)) or cells[0]),
        )
        for at in range(width)
        if at not in columns and (cells := _column(body, at))
    ]


def _quoted(row: Row) -> Message:
    text = _short(" | ".join(filter(None, row.cells)))
    return Message(gettext_noop("line %(number)d (“%(text)s”)"), number=row.number, text=text)


def _short(text: str) -> str:
    return text if len(text) <= 40 else f"{text[:39]}…"
