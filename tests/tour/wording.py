"""Finds English that is left in a page, and numbers that a script or a browser could not read."""

import re
from html.parser import HTMLParser
from pathlib import Path

import axes
import django
import django_q
import polib
from django.utils.translation import to_locale

from triviasite.config import languages

WORD = re.compile(r"[^\W\d_]{3,}")
LATIN = re.compile(r"[A-Za-z]+")
# Addresses, file names, keys and codes.
TOKEN = re.compile(r"\S*(?:[/_@]|--|\w-\B|\w\.\w|[A-Za-z]\d|\d[A-Za-z]|[a-z][A-Z])\S*|\b[A-Z]+\b")
TIME_ZONE = re.compile(r"[A-Z][a-z]+/[A-Z].*")
PLACEHOLDER = re.compile(r"%\(\w+\)\w|\{\w+\}|<[^>]+>")
SPOKEN = re.compile(r"alt|title|placeholder|aria-label|data-(?!key|step|kinds|formats|inline).+")
NAMES = {"triviasite", "aiken", "ods", "opentdb", "opentriviaqa", "tsv", "xls", "sqlite"}
# The site's own categories are content, which stays in English.
NAMES |= {"general", "food", "city", "occupation", "sport"}
MEASURE = re.compile(r"data-.+|max|min|step|width|height|dur|c?[xy][12]?|href|src")
DECIMAL_COMMA = re.compile(r"(?:.*[=#])?-?\d+,\d+(?:%|s)?")


class _Reader(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.phrases, self.measures, self._skipped = [], [], None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = {name: value or "" for name, value in attrs}
        is_foreign = "lang" in attrs and tag != "html"
        if not self._skipped and (is_foreign or tag in {"script", "code", "math", "textarea"}):
            self._skipped = tag
        is_numeric = tag == "progress" or attrs.get("type") in {"number", "range", "hidden"}
        for name, value in attrs.items():
            if MEASURE.fullmatch(name) or (name == "value" and is_numeric):
                self.measures.append((f"<{tag} {name}>", value))
            # A data attribute of one word is a script's own value.
            is_label = SPOKEN.fullmatch(name) and (" " in value or not name.startswith("data-"))
            if is_label:
                self.phrases.append(value)
        if attrs.get("type") == "submit" and tag == "input":
            self.phrases.append(attrs.get("value", ""))

    def handle_endtag(self, tag):
        if tag == self._skipped:
            self._skipped = None

    def handle_data(self, data):
        if not self._skipped:
            self.phrases.append(" ".join(data.split()))


def _words(text):
    return {word.casefold() for word in WORD.findall(text)}


class Checker:
    """A word is left over if neither a translation nor the tour's own content has it."""

    def __init__(self, language):
        self.is_english = language == "en"
        catalogue = Path(to_locale(language)) / languages.CATALOGUE
        folders = [Path(each.__file__).parent for each in (django, django_q, axes)]
        theirs = [path for each in folders for path in each.glob(f"**/locale/{catalogue}")]
        own = Path(__file__).with_name("content.py").read_text(encoding="utf-8")
        self.known = _words(" ".join(re.findall(r'"(.*?)"', re.sub(r'""".*|\\n', " ", own))))
        english, translated = set(), set()
        for path in [languages.SOURCES / catalogue, *theirs] * (not self.is_english):
            for entry in polib.pofile(str(path)):
                english.add(entry.msgid)
                translated |= {entry.msgstr, *entry.msgstr_plural.values()}
        self.messages = {each for each in english - translated if not _words(each) <= self.known}
        self.known |= _words(PLACEHOLDER.sub(" ", " ".join(translated))) | NAMES
        self.own_names = {name for _code, name in languages.offered()}

    def problems_in(self, html):
        reader = _Reader(html)
        found = [
            f"Localised number: {where} {value}"
            for where, value in reader.measures
            if DECIMAL_COMMA.fullmatch(value)
        ]
        return found + [f"English: {each[:120]}" for each in filter(self._is_left, reader.phrases)]

    def _is_left(self, phrase):
        unknown = _words(TOKEN.sub(" ", phrase)) - self.known
        is_left = phrase in self.messages or any(map(LATIN.fullmatch, unknown))
        is_name = phrase in self.own_names or TIME_ZONE.fullmatch(phrase)
        return is_left and not is_name and not self.is_english
