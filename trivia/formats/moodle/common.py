"""What Moodle's two formats, GIFT and XML, have in common."""

import re
from fractions import Fraction

from trivia.formats.lms.collector import Collector, Path
from trivia.formats.messages import Message
from trivia.formats.records import Reading
from trivia.formats.text import html_text
from trivia.formats.text.html_text import Content
from trivia.rules.errors import gettext_noop
from trivia.rules.questions import MAX_CATEGORY
from trivia.rules.text import squeeze

MAX_PATH = 8

# Moodle doubles a slash that is part of a category's name.
_PATH_PART = re.compile(r"(?>[^/]|//)++")
_CONTEXT = re.compile(r"\$(?:course|system|module|cat\d*)\$/(?!/)(?:top(?:/(?!/)|$))?|top/(?!/)")
_TRANSLATION = re.compile(
    r"""\{\s*+mlang\s++(?P<codes>[\w ,-]++)\}(?P<text>(?>(?!\{\s*+mlang).)*+)\{\s*+mlang\s*+\}
    | <(?P<tag>span(?=[^<>]*multilang)|lang)(?=[^<>]*?\slang=["'](?P<code>[\w-]++))[^<>]*+>
      (?P<html>(?><span\b(?![^<>]*multilang)(?>(?!</?span\b).)*+</span>|(?!</?(?P=tag)\b).)*+)
      </(?P=tag)>""",
    re.DOTALL | re.IGNORECASE | re.VERBOSE,
)
_ONE_PARAGRAPH = re.compile(r"\s*+<p\b[^<>]*+>.+</p>\s*", re.DOTALL)


def path(text: str) -> Path:
    """The names in a path such as `$course$/top/Science/Space`."""
    text = text.strip()
    if context := _CONTEXT.match(text):
        text = text[context.end() :]
    names = _PATH_PART.findall(text)[-MAX_PATH:]
    # A long name is cut to save work on each question, but stays long enough to be refused later.
    return tuple(squeeze(name.replace("//", "/"))[: 2 * MAX_CATEGORY] for name in names)


def equal_share(count: int) -> str:
    """Return 100 / count as a percentage with five decimals, the only form Moodle accepts."""
    return f"{round(100 / count, 5):.8g}"


def decimal(number: str) -> str:
    """Write a fraction such as 1/4 as a decimal, which is all that Moodle reads."""
    return repr(float(Fraction(number))) if "/" in number else number


def escape_wildcards(answer: str) -> str:
    """Escape each *, which in Moodle's short answers stands for any text."""
    return answer.replace("*", r"\*")


class Reader(Collector):
    """The base of both readers. From multi-language texts it keeps the file's first language."""

    language = ""

    def content(self, text: str, syntax: str) -> Content:
        return html_text.convert(self.in_one_language(text), syntax)

    def typed_answer(self, text: str) -> str:
        """Moodle compares the text as it stands, but some programs wrap it in a paragraph."""
        return self.content(text, "html" if _ONE_PARAGRAPH.fullmatch(text) else "plain").text

    def in_one_language(self, text: str) -> str:
        if "lang" not in text:
            return text
        offered = [code for found in _TRANSLATION.finditer(text) for code in _codes(found)]
        if not offered:
            return text
        self.language = self.language or offered[0]
        kept = next(code for code in (self.language, "other", offered[0]) if code in offered)
        return _TRANSLATION.sub(
            lambda found: (found["text"] or found["html"] or "") * (kept in _codes(found)), text
        )

    def finish(self) -> Reading:
        if self.language:
            note = gettext_noop("Texts in several languages are imported in the first, “%(code)s”.")
            self.reading.cautions.append(Message(note, code=self.language[:20]))
        return super().finish()


def _codes(translation: re.Match[str]) -> list[str]:
    return [
        code.strip() for code in (translation["codes"] or translation["code"]).lower().split(",")
    ]
