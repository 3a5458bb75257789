"""The archive file: a zip whose comment is the SHA-256 of every byte before it."""

import hashlib
import io
import json
import os
import re
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.template.defaultfilters import filesizeformat, pluralize

from trivia.rules.errors import BadInput, NotAllowed
from trivia.services.site import scratch

FORMAT = 1
MANIFEST = "manifest.json"
UPLOADS = "uploads/"
CHECKSUM_LENGTH = 64
MAX_MANIFEST_BYTES = 10 * 2**20

# zipfile and json raise these errors when they read damaged data.
UNREADABLE = (BadZipFile, zlib.error, EOFError, LookupError, RuntimeError, TypeError, ValueError)
_UNSAFE_NAME = re.compile(r"(^|/)\.{0,2}(/|$)|[\\:\x00]")


@dataclass(frozen=True)
class Table:
    name: str
    columns: list[str]
    rows: int


@dataclass(frozen=True)
class Manifest:
    created_at: str
    migrations: list[tuple[str, str]]
    tables: list[Table]
    uploads: int

    @property
    def rows(self) -> int:
        return sum(table.rows for table in self.tables)

    @property
    def summary(self) -> str:
        return f"{self.rows:,} rows and {self.uploads:,} upload{pluralize(self.uploads)}"


def table_member(name: str) -> str:
    return f"tables/{name}.jsonl"


def is_safe_name(name: str) -> bool:
    """Return whether the name stays inside the folder it is joined to, on any operating system."""
    return not _UNSAFE_NAME.search(name)


def damaged(reason: str) -> BadInput:
    return BadInput("The archive is damaged, or is not a backup: %(reason)s.", reason=reason)


def newer(reason: str) -> BadInput:
    return BadInput(
        "The archive is from a newer release (%(reason)s). Upgrade this site first.", reason=reason
    )


class _FileWithReserve(io.BufferedRandom):
    """A file that refuses to grow into the last `reserve` bytes of its disk."""

    def __init__(self, path: Path, reserve: int) -> None:
        super().__init__(io.FileIO(path, "w+"))
        self.path, self.reserve = path, reserve

    def write(self, data: Any, /) -> int:
        if self.reserve and shutil.disk_usage(self.path).free - len(data) < self.reserve:
            raise NotAllowed(
                "It would leave less than %(size)s free on the disk. Free some space.",
                size=filesizeformat(self.reserve),
            )
        return super().write(data)


@contextmanager
def create(path: Path, reserve: int = 0) -> Iterator[ZipFile]:
    """Write an archive that appears complete or not at all, and that only its owner can read."""
    scratch.delete_legacy_backups(path.parent)
    with scratch.folder_in(path.parent) as folder:
        draft = folder / "backup"
        draft.touch(mode=0o600)
        with _FileWithReserve(draft, reserve) as file:
            with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=3) as members:
                members.comment = bytes(CHECKSUM_LENGTH)
                yield members
            checksum = _checksum(file)
            file.write(checksum)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


def write_manifest(members: ZipFile, manifest: Manifest) -> None:
    members.writestr(MANIFEST, json.dumps({"format": FORMAT, **asdict(manifest)}, indent=1))


@contextmanager
def verified(path: Path) -> Iterator[tuple[ZipFile, Manifest]]:
    """Open an archive after verifying its checksum and its file names."""
    with path.open("rb") as file:
        try:
            members = ZipFile(file)
            # The manifest is read first, because a newer format may use another kind of checksum.
            manifest = _read_manifest(members)
        except (*UNREADABLE, OSError):
            raise damaged("its list of contents is missing or unreadable") from None
        if _checksum(file) != file.read():
            raise damaged("its checksum is wrong")
        _check_names(members, manifest)
        yield members, manifest


def _checksum(file: IO[bytes]) -> bytes:
    """Compute the checksum, and leave the file positioned where the checksum is stored."""
    end = file.seek(-CHECKSUM_LENGTH, os.SEEK_END)
    file.seek(0)
    digest = hashlib.sha256()
    while piece := file.read(min(2**18, end - file.tell())):
        digest.update(piece)
    return digest.hexdigest().encode()


def _read_manifest(members: ZipFile) -> Manifest:
    with members.open(MANIFEST) as member:
        found = json.loads(member.read(MAX_MANIFEST_BYTES))
    if found["format"] > FORMAT:
        raise newer(f"format {found['format']}")
    return Manifest(
        created_at=found["created_at"],
        migrations=[(str(app), str(name)) for app, name in found["migrations"]],
        tables=[Table(each["name"], each["columns"], each["rows"]) for each in found["tables"]],
        uploads=found["uploads"],
    )


def _check_names(members: ZipFile, manifest: Manifest) -> None:
    names = members.namelist()
    for name in names:
        if not is_safe_name(name):
            raise damaged(f"{name!r} is not a safe file name")
    uploads = {name for name in names if name.startswith(UPLOADS)}
    listed = {MANIFEST, *(table_member(table.name) for table in manifest.tables)}
    if set(names) - uploads != listed or len(uploads) != manifest.uploads:
        raise damaged("its files are not those that it lists")
