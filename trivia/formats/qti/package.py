"""Reads a zipped QTI 1.2 package, and names the other zips that teachers may mistake for one."""

import posixpath
import re
from functools import cache, cached_property, partial

from trivia.formats import archive
from trivia.formats.archive import ZIP_START, Archive
from trivia.formats.budget import MEGABYTE
from trivia.formats.qti import assessments
from trivia.formats.records import Options, Reading
from trivia.formats.text import decoding, xml_stream
from trivia.rules.errors import BadInput, gettext_noop

MAX_DOCUMENT = 20 * MEGABYTE
MAX_DOCUMENTS = 50 * MEGABYTE
MAX_PICTURE = 10 * MEGABYTE
MAX_PICTURES = 100 * MEGABYTE

MOODLE_BACKUP = gettext_noop(
    "This is a Moodle backup. In Moodle, export the question bank as Moodle XML instead."
)
# The first of these that fits the name of a file in the zip says what the zip is.
_OTHER_ZIPS = {
    r"moodle_backup\.xml$|moodle\.xml$": MOODLE_BACKUP,
    r"res\d+\.dat$": gettext_noop(
        "This is a Blackboard package. Import the questions as tab-separated text instead."
    ),
    r"imsmanifest\.xml$": gettext_noop(
        "This course package has no QTI 1.2 quizzes. Export the quizzes alone, as QTI."
    ),
    r"^ppt/": gettext_noop("This is a presentation. Copy its questions, and paste them as text."),
    r"h5p\.json$": gettext_noop("This is an H5P package. Copy its questions into a spreadsheet."),
    r"collection\.anki": gettext_noop("This is an Anki deck. Export its notes as plain text."),
    r"\.iwa$": gettext_noop("This is a Pages or Numbers file. Export it to Word or Excel."),
    "": gettext_noop("This is an archive. Unpack it, and import the files in it."),
}
_FILE_BASE = re.compile(r"\$ims[-_]cc[-_]file[-_]?base\$")
_COMPLETE_COPY = re.compile(r"non_cc_assessments/([^/]+)\.xml\.qti$")
_DAMAGED = gettext_noop("This zip file is damaged or has a password. Export it again.")


def is_package(data: bytes) -> bool:
    """Whether this is a zip other than a workbook or a document, going by the names in it."""
    office = (
        b"xl/workbook.",
        b"xl\\workbook.",
        b"xl/worksheets",
        b"word/document",
        b"word\\document",
        b"content.xml",
        b"opendocument.",
    )
    is_zip = data.startswith(ZIP_START)
    return is_zip and (b"imsmanifest.xml" in data or not any(name in data for name in office))


def read(data: bytes, options: Options) -> Reading:
    with archive.opened(data, BadInput(_DAMAGED)) as package:
        reader = assessments.Reader(assessments.NAME, options.for_quiz)
        pictures = _Pictures(package)
        reader.is_survey = cache(partial(_is_survey, package))
        for name in _documents(package):
            reader.find_file = partial(pictures.find, posixpath.dirname(name))
            document = package.read(name, MAX_DOCUMENT)
            text, reader.reading.encoding = decoding.decode(document, options.encoding)
            reader.read_document(text)
        return reader.finish()


def _documents(package: Archive) -> list[str]:
    """The names of the QTI documents: each assessment once, and then the banks."""
    names = [name for name in package.names if name.endswith((".xml", ".qti"))]
    if sum(map(package.size, names)) > MAX_DOCUMENTS:
        reason = gettext_noop("Its XML unpacks to over %(limit)d MB. Export fewer quizzes at once.")
        raise BadInput(reason, limit=MAX_DOCUMENTS // MEGABYTE)
    # A course export has each quiz twice, and the copy in this folder has more kinds of question.
    complete = {found[1] for name in names if (found := _COMPLETE_COPY.search(name))}
    quizzes, banks, roots = list[str](), list[str](), set()
    for name in names:
        # The markers are ASCII, and dropping the NULs finds them in UTF-16 too.
        start = package.read(name, MAX_DOCUMENT)[:20_000].replace(b"\0", b"")
        roots.add(root := xml_stream.root_name(start.decode("ascii", "ignore")))
        if root == assessments.ROOT and posixpath.basename(posixpath.dirname(name)) not in complete:
            (banks if b"<objectbank" in start else quizzes).append(name)
    if quizzes or banks:
        return quizzes + banks
    if roots & assessments.NEWER_ROOTS:
        raise BadInput(assessments.NEWER_QTI)
    listing = "\n".join(package.names)
    raise BadInput(
        next(why for sign, why in _OTHER_ZIPS.items() if re.search(sign, listing, re.MULTILINE))
    )


def _is_survey(package: Archive, ident: str) -> bool:
    name = f"{ident}/assessment_meta.xml"
    return name in package and b"survey</quiz_type>" in package.read(name, MAX_DOCUMENT)


class _Pictures:
    def __init__(self, package: Archive) -> None:
        self.package = package
        self.unpacked: dict[str, bytes] = {}
        self.size = 0

    def find(self, folder: str, address: str) -> bytes:
        path = _FILE_BASE.sub("", address.lower()).replace("\\", "/").lstrip("/")
        places = (posixpath.join(each, path) for each in ("web_resources", folder, ""))
        name = next(filter(self.package.__contains__, map(posixpath.normpath, places)), "")
        name = name or self._only_name_ending(posixpath.normpath(path))
        if name and name not in self.unpacked:
            if self.size + min(self.package.size(name), MAX_PICTURE) > MAX_PICTURES:
                reason = gettext_noop("The package's pictures unpack to over %(limit)d MB.")
                raise BadInput(reason, limit=MAX_PICTURES // MEGABYTE)
            self.unpacked[name] = self.package.read(name, MAX_PICTURE)
            self.size += len(self.unpacked[name])
        return self.unpacked.get(name, b"")

    def _only_name_ending(self, path: str) -> str:
        """Find a picture in any folder by the end of its path, unless two files fit."""
        namesakes = self._by_file_name.get(posixpath.basename(path), [])
        fitting = [name for name in namesakes if name.endswith(f"/{path}")]
        return fitting[0] if len(fitting) == 1 else ""

    @cached_property
    def _by_file_name(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for name in self.package.names:
            found.setdefault(posixpath.basename(name), []).append(name)
        return found
