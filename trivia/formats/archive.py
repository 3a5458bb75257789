"""Reads the parts of a zipped workbook, document or package, within limits on size and depth."""

import io
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from xml.parsers import expat

from trivia.formats import budget
from trivia.rules.errors import BadInput, gettext_noop

# A zip file starts with the first of these, and a Word or Excel 97–2003 file with the second.
ZIP_START = b"PK\x03\x04"
OLD_OFFICE_START = b"\xd0\xcf\x11\xe0"

MAX_MEGABYTES = 500
MAX_DEPTH = 100
CHUNK_BYTES = 256 * 1024
# The parser holds a whole tag or comment in memory, so their length is limited.
MAX_TAG_BYTES = 8 * CHUNK_BYTES

Attributes = dict[str, str]


class Damaged(Exception):
    """`opened` turns this into a refusal that suits the kind of file."""


class Archive:
    """A zip file whose parts are looked up without regard to case."""

    def __init__(self, data: bytes) -> None:
        # Listing the files is itself slow, so their headers are counted first.
        budget.check(budget.PARTS, data.count(b"PK\x01\x02"))
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        self._parts = {
            part.filename.replace("\\", "/").lstrip("/").lower(): part
            for part in self._zip.infolist()
        }
        if sum(part.file_size for part in self._zip.infolist()) > MAX_MEGABYTES * 1024 * 1024:
            raise BadInput(
                gettext_noop("The file unpacks to over %(limit)d MB. Split it into smaller files."),
                limit=MAX_MEGABYTES,
            )
        # Only with these methods does zipfile stop unpacking at the stated size.
        methods = {part.compress_type for part in self._parts.values()}
        if not methods <= {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
            raise Damaged
        # If two names differed only in case, one part could be checked and the other read.
        if len(self._parts) != len(set(self._zip.namelist())):
            raise Damaged

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._parts

    @property
    def names(self) -> list[str]:
        """The files' names, in lower case."""
        return [name for name in self._parts if not name.endswith("/")]

    def size(self, name: str) -> int:
        return self._parts[name.lower()].file_size

    def read(self, name: str, limit: int) -> bytes:
        """Refuse a part of over `limit` bytes, without unpacking it."""
        if (size := self.size(name)) > limit:
            raise BadInput(
                gettext_noop("Its part “%(name)s” unpacks to over %(limit)d MB."),
                name=name[-80:],
                limit=limit // 1024**2,
            )
        # Without a size, zipfile would unpack all that there is before it cut the part short.
        with self._zip.open(self._parts[name.lower()]) as part:
            return part.read(size + 1)

    def parse(
        self,
        name: str,
        start: Callable[[str, Attributes], None],
        end: Callable[[str], object] = lambda tag: None,
        text: Callable[[str], None] | None = None,
    ) -> None:
        """Pass each tag to the callbacks, without its prefix. A part can be parsed only once."""
        depth = 0

        def on_start(tag: str, attributes: Attributes) -> None:
            nonlocal depth
            depth += 1
            if depth > MAX_DEPTH:
                raise Damaged
            start(tag.rpartition(":")[2] if ":" in tag else tag, attributes)

        def on_end(tag: str) -> None:
            nonlocal depth
            depth -= 1
            end(tag.rpartition(":")[2] if ":" in tag else tag)

        parser = expat.ParserCreate(intern=None)
        parser.buffer_text = True
        parser.StartElementHandler = on_start
        parser.EndElementHandler = on_end
        parser.CharacterDataHandler = text
        parser.EntityDeclHandler = _refuse_entities
        with self._zip.open(self._parts.pop(name.lower())) as part:
            while chunk := part.read(CHUNK_BYTES):
                budget.spend(budget.XML, len(chunk))
                budget.spend(budget.TAGS, chunk.count(b"<"))
                parser.Parse(chunk, False)
                if part.tell() - parser.CurrentByteIndex > MAX_TAG_BYTES:
                    raise Damaged
        parser.Parse(b"", True)


@contextmanager
def opened(data: bytes, damaged: BadInput) -> Iterator[Archive]:
    """Raise `damaged` if the block fails, since zipfile and parsers can raise almost any error."""
    try:
        yield Archive(data)
    except BadInput:
        raise
    except Exception as error:
        raise damaged from error


def _refuse_entities(*declaration: object) -> None:
    raise BadInput(gettext_noop("The XML declares entities, which is not allowed."))
