"""Reads what stands before a line's words: a number, a letter, a bullet or "Answer:"."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from trivia.formats.prose.lines import vocabulary
from trivia.formats.prose.lines.paragraphs import Paragraph
from trivia.formats.text.styled import Style, Styled

MAX_HEADING = 80

_ALPHABETS = ("abcdefghij", "абвгдеж", "αβγδεζ", "أبجد")
_POSITIONS = {letter: at for letters in _ALPHABETS for at, letter in enumerate(letters)}
# People who type in Cyrillic often use its letter that looks like a Latin C.
_POSITIONS |= {"\u0441": 2}
LETTER = f"[{''.join(_POSITIONS)}]"

BOX = r"\[[ xX*✓✔]?\]|\([ xX*•]\)|[☐☑☒□■✓✔✅❌✗✘]\ufe0f?"
# Bullets that are pasted from Word come as private characters of its symbol fonts.
_BULLET = r"[-*+=~•◦▪●○·–\uf0a7\uf0b7](?=\s)|o(?=\t| {2})|\+-|[-+=~•](?=[^\W\d_])"
SIGNS = rf"(?P<signs>(?:(?:{BOX}|{_BULLET}|[*+](?=[(\[]?{LETTER}[.)\]]))\s*+){{0,2}})"
LETTER_END = r"(?:\)\.\s| ?[.)\]:](?![a-z]\.)|\s[-–]\s|-\s|\t|[．、）])"
_CHOICE = re.compile(
    rf"\s*+{SIGNS}(?P<open>[(\[]?)(?P<label>A[1-9]\d?|{LETTER})(?P<end>{LETTER_END})\s*+",
    re.IGNORECASE,
)
_ITEM = re.compile(rf"\s*+{SIGNS}")
_NUMBER = re.compile(
    r"\s*+(?P<signs>[*+]?)[(#№]?(?P<label>\d{1,3})"
    r"(?P<end> ?\.?\)|\.-?(?![\d.])| \.\s(?![\d.])|:\s|\s?[-–]\s?(?=[^\W\d]{2})|\t|[．、）])"
    r"\s*+(?![+/×÷=])"
)
_WORDED = re.compile(
    rf"\s*+(?:{vocabulary.QUESTION})(?:\.? ?(?:n[°º]|no\.|[#№])? ?(?P<label>\d{{1,4}})"
    r"(?:\s?[.):：–-](?!\d)|$|\s(?=\s*+(?-i:[^a-z\d]))))\s*+"
    rf"|\s*+(?:(?:{vocabulary.QUESTION})\s?[:：]|q[.)](?=\s))\s*+",
    re.IGNORECASE,
)
_BEFORE_WORD = r"\s*+(?:[-*•>→(\[✓✔✅👉]\ufe0f?\s*+)?"
_AFTER_WORD = r"(?: is)?(?:\s*+[:=：]-?|\s[-–—]\s|[ .-]++(?=\(?[a-j][.)]?$)|\.\s|$)\s*+"
_ANSWER = re.compile(rf"{_BEFORE_WORD}(?:{vocabulary.ANSWER}){_AFTER_WORD}", re.IGNORECASE)
_POINTED_AT = re.compile(
    rf"\s*+(?:[-=]{{1,2}}>|[→⇒➡👉]\ufe0f?)\s*+(?={LETTER}[.)]?$)", re.IGNORECASE
)
_SOLUTION = re.compile(rf"{_BEFORE_WORD}(?:{vocabulary.SOLUTION})\s*+[:：]\s*+", re.IGNORECASE)
_EXPLANATION = re.compile(
    rf"{_BEFORE_WORD}(?:{vocabulary.EXPLANATION})\s*+[:：]\s*+", re.IGNORECASE
)
_SECTION = re.compile(
    rf"[\W_]*+(?:(?:{vocabulary.SECTION})\s*+(?:\d{{1,2}}|[IVX]{{1,4}}|[A-H]"
    r"|one|two|three|four|five|six|seven|eight|nine|ten)"
    r"\b(?=\s*+(?:$|(?-i:[^a-z\s])))|(?:\w++ ){1,2}round[\W_]*+$)",
    re.IGNORECASE,
)


class Role(Enum):
    TEXT = auto()
    HEADING = auto()
    # A number may turn out to start a question, a choice, or an item of a list within a question.
    NUMBER = auto()
    QUESTION = auto()
    LETTER = auto()
    BULLET = auto()
    ANSWER = auto()
    SOLUTION = auto()
    EXPLANATION = auto()


LISTS = {Role.LETTER, Role.BULLET, Role.NUMBER}


@dataclass(slots=True)
class Part:
    """One line, or one piece of a split line, with its label and its role in the quiz."""

    role: Role
    paragraph: Paragraph
    # Where the words start, after the label.
    start: int = 0
    # The letter or number, in lower case, and the bullet, box or star before it.
    label: str = ""
    signs: str = ""
    # The brackets or stop around the label.
    punctuation: str = ""

    @property
    def text(self) -> str:
        return self.paragraph.styled.text[self.start :].strip()

    @property
    def body(self) -> Styled:
        return self.paragraph.styled[self.start :].strip()

    @property
    def indent(self) -> int:
        whole = self.paragraph.styled.text
        return len(whole[: len(whole) - len(whole.lstrip())].expandtabs(4))

    @property
    def number(self) -> int | None:
        return int(self.label) if self.label.isdecimal() else None

    @property
    def asks(self) -> bool:
        return self.text.rstrip("\"”»') ").endswith(("?", "？", "؟"))

    @property
    def is_first_letter(self) -> bool:
        return self.role is Role.LETTER and 0 in positions(self.label)

    def make_text(self) -> None:
        """Treat the line as plain text, so that its label becomes part of its words."""
        self.role, self.start, self.label, self.signs = Role.TEXT, 0, "", ""

    def drop_letter(self) -> None:
        """Take the letter for the start of the words. A bullet before it stays one."""
        self.role, self.label, self.punctuation = Role.BULLET if self.signs else Role.TEXT, "", ""
        self.start = found.end() if (found := _ITEM.match(self.paragraph.styled.text)) else 0


def positions(label: str) -> tuple[int, ...]:
    """Return the positions, from 0, that a label may stand for.

    There are two for the third Cyrillic letter, which looks like a Latin B.
    """
    if label[-1:].isdecimal():
        return (int(label.removeprefix("a")) - 1,)
    return (2, 1) if label == "\u0432" else (_POSITIONS[label],) if label in _POSITIONS else ()


def is_section(text: str) -> bool:
    return len(text) <= MAX_HEADING and "?" not in text and bool(_SECTION.match(text))


def read(paragraph: Paragraph) -> Part:
    """Give a line a first role by its label alone. `outline` then corrects it by its neighbours."""
    text = paragraph.styled.text
    if "\n" in text and paragraph.styled.share(Style.MARKUP):
        return Part(Role.TEXT, paragraph)
    for role, pattern in _PATTERNS:
        if (found := pattern.match(text)) and (role is not Role.BULLET or found["signs"]):
            groups = found.groupdict("")
            punctuation = groups.get("open", "") + groups.get("end", "").strip()
            label, signs = groups.get("label", "").lower(), groups.get("signs", "")
            if role is not Role.LETTER or positions(label):
                return Part(role, paragraph, found.end(), label, signs.strip(), punctuation)
    is_heading = is_section(text) or paragraph.is_heading
    return Part(Role.HEADING if is_heading else Role.TEXT, paragraph)


_PATTERNS = (
    (Role.LETTER, _CHOICE),
    (Role.ANSWER, _ANSWER),
    (Role.ANSWER, _POINTED_AT),
    (Role.NUMBER, _NUMBER),
    (Role.QUESTION, _WORDED),
    (Role.SOLUTION, _SOLUTION),
    (Role.EXPLANATION, _EXPLANATION),
    (Role.BULLET, _ITEM),
)
