"""Reads any file of questions, detecting its format from its content."""

import re
from collections.abc import Callable
from dataclasses import replace

from trivia.formats import budget, opentriviaqa, sniffing, whole_quiz
from trivia.formats.adapters import tabular, word_tables
from trivia.formats.checks import blanks, descriptions, quiz_times, references
from trivia.formats.messages import Message
from trivia.formats.moodle import gift, moodle_xml
from trivia.formats.prose import prose_reader
from trivia.formats.prose.word import reader as word
from trivia.formats.qti import assessments, package
from trivia.formats.records import Options, Reading, excerpt
from trivia.formats.tables import workbooks
from trivia.formats.text import decoding
from trivia.rules.errors import BadInput, gettext_noop

_WORKBOOKS = ("xlsx", "xls", "ods")
_XML, _JSON = ("moodle-xml", "qti"), ("json", "opentdb")
_READERS: dict[str, Callable[[str, Options], Reading]] = {
    **dict.fromkeys(("csv", "tsv", sniffing.SHEET), tabular.read_text),
    **dict.fromkeys((sniffing.TEXT, "markdown", "aiken"), prose_reader.read_text),
    **dict.fromkeys(_JSON, tabular.read_json),
    "gift": gift.read,
    "moodle-xml": moodle_xml.read,
    "qti": assessments.read,
    "opentriviaqa": opentriviaqa.read,
}
FORMATS = (*(name for name in _READERS if name != sniffing.SHEET), *_WORKBOOKS, "docx")
_SPELLINGS = {
    **{name.replace("-", ""): name for name in FORMATS},
    **dict.fromkeys(("xml", "moodle"), "moodle-xml"),
    **dict.fromkeys(("opentdbjson", "opentriviadb", "opentriviadbjson"), "opentdb"),
    **dict.fromkeys(("auto", ""), ""),
    **dict.fromkeys(("txt", "plaintext"), sniffing.TEXT),
    "md": "markdown",
    "excel": "xlsx",
    "word": "docx",
}
_NO_QUESTIONS = gettext_noop(
    "Read as %(format)s, the file has no questions. In a text, number each question, letter its "
    "choices, and add a line such as “Answer: B”."
)
_FENCE = re.compile(r"\s*+```[\w-]*+[ \t]*+(?=[\r\n])")
_MARK = re.compile(r"[*_`]++|<|!\[")
_ABOVE_JSON = re.compile(r'(?>\s*+//[^\r\n]*+)++(?=[\s\[]*+\{\s*+")')


def read(data: bytes, options: Options = Options()) -> Reading:  # noqa: B008 (Options is immutable.)
    """Read a file of questions in any format.

    It raises `BadInput` if the file has no questions at all, not even skipped ones.
    """
    name = format_named(options.format)
    options = replace(options, format=name)
    if whole_quiz.is_whole_quiz(data) and len(data) <= whole_quiz.size_limit(data):
        return _read_whole_quiz(data, options)
    decoding.check_size(len(data))
    sniffing.refuse_other_files(data)
    with budget.applied(for_quiz=options.for_quiz):
        reading = _read_file(data, options)
    if not (reading.records or reading.skipped):
        raise BadInput(_NO_QUESTIONS, format=reading.format)
    blanks.remove_labels(reading)
    references.reword(reading)
    descriptions.shorten(reading)
    _report_unreadable_characters(reading)
    if options.for_quiz:
        quiz_times.clamp(reading)
    return reading


def format_named(name: str) -> str:
    """Return the entry of `FORMATS` that the name means, or "" if no format is named."""
    try:
        return _SPELLINGS[re.sub(r"[\W_]", "", name.lower())]
    except KeyError:
        raise BadInput(
            gettext_noop("“%(format)s” is no known format. Use one of: %(formats)s."),
            format=name[:40],
            formats=", ".join(FORMATS),
        ) from None


def _read_whole_quiz(data: bytes, options: Options) -> Reading:
    """Read a whole quiz's file. It is an exact copy, so its questions are not reworded."""
    from trivia.formats.whole_quiz import reader  # noqa: PLC0415 (an idle site stays small)

    reading = reader.read(data, options)
    if not (reading.records or reading.skipped):
        raise BadInput(gettext_noop("The quiz in this file has no questions."))
    descriptions.shorten(reading)
    return reading


def _read_file(data: bytes, options: Options) -> Reading:
    name = options.format
    if name in {"", "qti"} and package.is_package(data):
        return package.read(data, options)
    if name in {"", "docx"} and word.is_document(data):
        return _read_word(data, options)
    if name in {"", "csv", "tsv", *_WORKBOOKS} and workbooks.is_workbook(data):
        return tabular.read_workbook(data, options)
    if name in _WORKBOOKS:
        raise BadInput(gettext_noop("This is not an %(format)s workbook."), format=name)
    if name == "docx":
        raise BadInput(gettext_noop("This is not a Word document."))
    return _read_text(data, options)


def _read_word(data: bytes, options: Options) -> Reading:
    """Read a Word document, which may hold GIFT, a typed quiz or a table."""
    document = word.document(data)
    text = word.plain_text(document)
    if not options.format and sniffing.is_gift(text):
        reading = gift.read(text, options)
        if reading.records:
            reading.cautions += document.cautions.values()
            word.skip_incomplete(reading)
            return reading
    return word_tables.read(document, options)


def _read_text(data: bytes, options: Options) -> Reading:
    sniffing.refuse_binary_files(data)
    # Only XML has a reason to be bigger, which is the pictures in it.
    if b"<" not in data[:100]:
        budget.check(budget.TEXT, len(data))
    text, encoding = decoding.decode(data, options.encoding or _encoding_of_format(data, options))
    text = _strip_wrapping(text)
    if not text or text.isspace():
        raise BadInput(gettext_noop("The file is empty."))
    reading = _read_in_likeliest_format(text, options)
    reading.encoding = encoding
    return reading


def _encoding_of_format(data: bytes, options: Options) -> str:
    """Return the encoding that the file's format defines, or "" if it defines none."""
    if options.format:
        return opentriviaqa.ENCODING if options.format == "opentriviaqa" else ""
    return opentriviaqa.ENCODING if sniffing.is_opentriviaqa(data) else ""


def _report_unreadable_characters(reading: Reading) -> None:
    template = gettext_noop(
        "At %(where)s (“%(question)s”), “�” stands for a character that could not be read."
    )
    for record in reading.records:
        texts = (
            *(record.text, record.correct, *record.wrong, record.clue1, record.clue2),
            *(record.explanation, record.category, record.section, record.source),
            *(record.picture_alt, record.unit),
        )
        if decoding.REPLACEMENT_CHARACTER in "".join(texts):
            caution = Message(template, where=record.where, question=excerpt(record.text))
            reading.cautions.append(caution)


def _strip_wrapping(text: str) -> str:
    """Remove a Markdown code fence around pasted text, and comments above JSON."""
    if (fence := _FENCE.match(text)) and text.rstrip().endswith("```"):
        text = _blank_out(fence).rstrip().removesuffix("```")
    return _blank_out(comments) if (comments := _ABOVE_JSON.match(text)) else text


def _blank_out(start: re.Match[str]) -> str:
    """Remove the matched text but keep its line ends, so that line numbers stay right."""
    return re.sub(r"[^\r\n]+", "", start[0]) + start.string[start.end() :]


def _check_budget(text: str, name: str) -> None:
    """Check a text's size. XML is counted later as it is parsed, and JSON by its values."""
    if name in _XML or not budget.is_applied():
        return
    budget.check(budget.TEXT, len(text))
    if name not in _JSON:
        budget.check(budget.LINES, max(text.count("\n"), text.count("\r")))
    budget.check(budget.MARKS, _MARK.subn("", text, budget.MARKS.most + 1)[1])


def _read_in_likeliest_format(text: str, options: Options) -> Reading:
    """Try the likely formats in turn. If none gives a question, the likeliest one says why."""
    names = [options.format] if options.format else sniffing.candidates(text)
    if options.roles and sniffing.SHEET in names:
        names = [sniffing.SHEET]
    failures: list[Reading | BadInput] = []
    for name in names:
        _check_budget(text, name)
        try:
            reading = _READERS[name](text, options)
        except budget.TooBig:
            raise
        except BadInput as refusal:
            failures.append(refusal)
            continue
        if reading.records:
            return reading
        failures.append(reading)
    if isinstance(failures[0], BadInput):
        raise failures[0]
    return failures[0]
