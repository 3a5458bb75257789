"""Storing an uploaded question file until its import is confirmed.

The files are in the uploads folder, which all of a site's machines share. No URL serves them.
"""

import hashlib
import json
import re
import secrets
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache
from django.utils.translation import gettext_noop

from trivia.formats import budget
from trivia.formats.records import Options, Reading
from trivia.models import User
from trivia.rules.errors import AlreadyMoved, NotFound

KEPT_FOR = timedelta(days=1)
# This limit allows a few open tabs, but stops one user from filling the disk.
MAX_PER_USER = 5

_KEY = re.compile(r"[0-9a-f]{32}")


class Upload(NamedTuple):
    # The name is empty for pasted text.
    name: str
    data: bytes


def save(user: User, upload: Upload) -> str:
    """Store the upload, and return a key with which only this user can fetch it."""
    _folder().mkdir(parents=True, exist_ok=True)
    for _, path in _newest_first(f"{user.pk}-*.upload")[MAX_PER_USER - 1 :]:
        path.unlink(missing_ok=True)
    key = secrets.token_hex(16)
    with _path(user, key, "upload").open("xb") as file:
        file.writelines((json.dumps(upload.name).encode(), b"\n", upload.data))
    return key


def fetch(user: User, key: str) -> Upload:
    """Return the upload, or raise `NotFound` if it has expired.

    After `finish`, this raises `AlreadyMoved` with the receipt in its params.
    """
    with suppress(FileNotFoundError), _path(user, key, "upload").open("rb") as file:
        return Upload(json.loads(file.readline()), file.read())
    try:
        receipt = _path(user, key, "receipt").read_text(encoding="utf-8")
    except FileNotFoundError:
        raise _gone() from None
    raise AlreadyMoved(gettext_noop("That import is done. %(receipt)s"), receipt=receipt)


def read(upload: Upload, options: Options) -> Reading:
    """Read the questions. A file that is too big is cached as such, since finding out is slow."""
    from trivia.formats import reading  # noqa: PLC0415 (an idle site stays small)

    checksum = hashlib.sha256(upload.data)
    checksum.update(repr(options).encode())
    key = f"too-big:{checksum.hexdigest()}"
    if known := cache.get(key):
        raise budget.TooBig(known[0], **known[1])
    try:
        return reading.read(upload.data, options)
    except budget.TooBig as refusal:
        cache.set(key, (refusal.template, refusal.params), KEPT_FOR.total_seconds())
        raise


def finish(user: User, key: str, receipt: str) -> str:
    """Replace the file with a receipt of its import. If confirmed twice, the first receipt wins."""
    path = _path(user, key, "receipt")
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(receipt)
    except FileExistsError:
        receipt = path.read_text(encoding="utf-8") or receipt
    _path(user, key, "upload").unlink(missing_ok=True)
    return receipt


def delete_old(now: datetime) -> None:
    for written, path in _newest_first("*"):
        if written < (now - KEPT_FOR).timestamp():
            path.unlink(missing_ok=True)


def _folder() -> Path:
    return Path(settings.MEDIA_ROOT) / "imports"


def _path(user: User, key: str, kind: str) -> Path:
    if not _KEY.fullmatch(key):
        raise _gone()
    return _folder() / f"{user.pk}-{key}.{kind}"


def _newest_first(pattern: str) -> list[tuple[float, Path]]:
    found = []
    for path in _folder().glob(pattern):
        with suppress(FileNotFoundError):
            found.append((path.stat().st_mtime, path))
    return sorted(found, reverse=True)


def _gone() -> NotFound:
    return NotFound(gettext_noop("That upload is no longer kept. Send the file again."))
