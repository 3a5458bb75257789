"""Detects a file's format from its content."""

import re
from collections import Counter

from trivia.formats.archive import OLD_OFFICE_START
from trivia.formats.moodle import gift_syntax
from trivia.formats.prose.lines import labels
from trivia.formats.prose.lines.labels import Role
from trivia.formats.prose.lines.paragraphs import Paragraph
from trivia.formats.qti import assessments
from trivia.formats.text import decoding, lines, xml_stream
from trivia.formats.text.styled import Styled
from trivia.rules.errors import BadInput, gettext_noop

SHEET, TEXT = "sheet", "text"
SAMPLE = 200_000

_PICTURE = gettext_noop("This is a picture, not a file of questions. Type or paste them as text.")
_WORD_DOCUMENT = gettext_noop(
    "This is a word processor's document in a form that cannot be read. Save it as .docx."
)
_UNREADABLE = (
    (rb"\s{0,9}%PDF-", gettext_noop("This is a PDF. Copy its questions, and paste them as text.")),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|II\*\0|MM\0\*|BM.{4}\0{4}", _PICTURE),
    (rb".{4}ftyp(?:hei|avif|mif)", _PICTURE),
    (rb"\{\\rtf|PK\x03\x04.{26}mimetypeapplication/vnd.oasis.opendocument.text", _WORD_DOCUMENT),
    (
        rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|\xfd7zXZ|BZh\d1AY",
        gettext_noop("This is an archive. Unpack it, and import the files in it."),
    ),
)
# These start zip files, older Office files, gzip files, PDFs and pictures.
_BINARY = re.compile(rb"PK\x03\x04|\xd0\xcf\x11\xe0|\x1f\x8b|%PDF-|\x89PNG|\xff\xd8\xff|GIF8.a")
_XML = re.compile(
    r"\s*+<(?:\?xml|!--|!DOCTYPE|quiz[\s>/]|quest(?:ion|estinterop)[\s>])", re.IGNORECASE
)
_PAGE = re.compile(r"\s*+<(?:!DOCTYPE html|html[^<>]*+>\s*+<)", re.IGNORECASE)
_JSON = re.compile(r'[\s\[]*+(?:\{\s*+(?:"|\}\s*+(?:[,\]]|\Z))|(?<=\[)(?:["\]]|\Z)|\]\s*+\Z)')
_HEADER = re.compile(r'\s*+"?question"?[,;\t]\S', re.IGNORECASE)
_BRACES = re.compile(r"\{[^{}]*+\}")
# A comma between cells has no space after it, unlike one in a sentence.
_CELL_END = re.compile(r"[,;](?! )|\t")
_NOT_A_ROW = re.compile(r"[=~#^]|//|::|\$CATEGORY|\[plain\]|[A-Za-z][.) ]")
_HEADING_OR_BOLD = re.compile(r"^#++ |\*\*")


def refuse_other_files(data: bytes) -> None:
    """Refuse a PDF, a picture or the like, with advice on what to do instead."""
    for signature, cause in _UNREADABLE:
        if re.match(signature, data, re.DOTALL):
            raise BadInput(cause)
    if data.startswith(OLD_OFFICE_START) and "WordDocument".encode("utf-16-le") in data:
        raise BadInput(_WORD_DOCUMENT)


def refuse_binary_files(data: bytes) -> None:
    """Refuse a file of a kind that is never text, even if the user names an encoding."""
    if _BINARY.match(data):
        raise decoding.not_text()


def is_opentriviaqa(data: bytes) -> bool:
    """OpenTriviaQA's markers are ASCII, so they can be found before the encoding is known."""
    sample = data[:SAMPLE].decode("utf-8", "replace")
    return "#Q" in sample.upper() and candidates(sample)[0] == "opentriviaqa"


def is_gift(text: str) -> bool:
    """Whether GIFT is the likeliest format of the text."""
    return "{" in text and _votes(text[:SAMPLE])[0].most_common(1)[0][0] == "gift"


def candidates(text: str) -> list[str]:
    """Return the formats that the text may be in, the likeliest first."""
    sample = text.lstrip()[:SAMPLE]
    if _PAGE.match(sample):
        raise BadInput(
            gettext_noop("This is a web page. Copy its questions, and paste them as text.")
        )
    if _XML.match(sample):
        return ["qti" if xml_stream.root_name(sample) in assessments.ROOTS else "moodle-xml"]
    if _JSON.match(sample):
        return ["json"]
    votes, rows = _votes(sample)
    name, count = votes.most_common(1)[0]
    if _HEADER.match(sample):
        return [SHEET]
    if not count:
        return [SHEET, TEXT] if _has_cells(sample) else [TEXT, SHEET]
    if rows >= 2 * count:
        return [SHEET, name]
    # A typed quiz that lacks its answers must not pass for a list of pairs.
    return [TEXT, SHEET] if name == TEXT and _has_cells(sample) else [name]


def _votes(sample: str) -> tuple[Counter[str], int]:
    """Count the apparent questions in each format, and the lines that look like a sheet's rows."""
    votes, typed = Counter({"opentriviaqa": 0, TEXT: 0, "gift": 0}), Counter[object]()
    rows = 0
    kept = []
    for line in lines.non_blank(sample):
        text = line.text.lstrip()
        votes["opentriviaqa"] += text[:3].upper() in {"#Q", "#Q ", "#Q\t", "#Q:"}
        votes["gift"] += text.startswith(("$CATEGORY:", "// @"))
        part = labels.read(Paragraph(line.where, Styled(_HEADING_OR_BOLD.sub("", text))))
        is_row = not _NOT_A_ROW.match(text) and len(_CELL_END.findall(_BRACES.sub("", text))) > 1
        if part.is_first_letter and part.punctuation:
            typed["letters"] += 1
        elif not is_row and "\t" not in part.text:
            typed[part.role] += 1
        rows += is_row and not (part.role is Role.LETTER and part.punctuation)
        kept += [] if text.startswith("//") else [text]
    # An empty `{}` marks an essay in GIFT but is also common in code, so it counts only once.
    openings = gift_syntax.OPENING.findall("\n".join(kept))
    essays = sum(opening[1:].strip() == "}" for opening in openings)
    votes["gift"] += len(openings) - essays + min(essays, 1)
    # The questions of other formats may be numbered too, and GIFT's choices look like bullets.
    listed = max(typed[Role.NUMBER], typed[Role.QUESTION], typed[Role.BULLET] // 2)
    is_other = votes["opentriviaqa"] or (votes["gift"] and 4 * votes["gift"] >= listed // 3)
    answered = min(typed["letters"], typed[Role.ANSWER])
    votes[TEXT] = answered if is_other else max(typed["letters"], typed[Role.ANSWER], listed)
    return votes, rows


def _has_cells(text: str) -> bool:
    """Tell whether the lines split into cells like a table, which prose does not."""
    sample = [line.text for line in lines.non_blank(text[:SAMPLE])]
    if any(len(_CELL_END.findall(line)) > 1 for line in sample):
        return True
    for delimiter in ",;\t|":
        counts = Counter(line.count(delimiter) for line in sample if delimiter in line)
        if any(rows > max(1, len(sample) / 2) for rows in counts.values()):
            return True
    return False
