"""Hidden folders for unfinished files, which are cleared away even if their process is killed."""

import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path
from zipfile import is_zipfile

from filelock import FileLock

PREFIX = ".triviasite-"
# Release 0.1.0 took no lock, so only their age shows that its files are abandoned.
LEGACY_KEPT_FOR = timedelta(days=1)


@contextmanager
def folder_in(parent: Path) -> Iterator[Path]:
    """Yield a private folder. A file in it can be renamed into `parent` in one step."""
    delete_abandoned(parent)
    parent.stat()  # This raises if the folder is missing, where the lock would create it.
    with _owning(parent / f"{PREFIX}{secrets.token_hex(8)}.lock", wait=True) as folder:
        folder.mkdir(mode=0o700)
        yield folder


def delete_abandoned(parent: Path) -> None:
    for lock_file in parent.glob(f"{PREFIX}*.lock"):
        # A lock that is still held raises Timeout, which is an OSError.
        with suppress(OSError), _owning(lock_file, wait=False):
            pass


def delete_legacy_backups(parent: Path) -> None:
    """Delete the half-written archives of release 0.1.0.

    Someone's own `.backup-20240101` has a name of the same shape, so only a cut-off zip is deleted.
    """
    for path in _legacy(parent, ".backup-"):
        with suppress(OSError):
            if path.is_file() and _is_cut_off_zip(path):
                path.unlink()


def delete_legacy_restores(uploads: Path) -> None:
    """Delete the folders that release 0.1.0 unpacked in the site's own uploads folder."""
    for path in _legacy(uploads, ".restore-"):
        shutil.rmtree(path, ignore_errors=True)


def _legacy(parent: Path, prefix: str) -> Iterator[Path]:
    """Yield the old paths that `tempfile` may have named with this prefix."""
    for path in parent.glob(prefix + "[a-z0-9_]" * 8):
        with suppress(OSError):
            if time.time() - path.lstat().st_mtime > LEGACY_KEPT_FOR.total_seconds():
                yield path


def _is_cut_off_zip(path: Path) -> bool:
    """Whether the file starts like a zip but has no valid end."""
    with path.open("rb") as file:
        return file.read(4) == b"PK\x03\x04" and not is_zipfile(file)


@contextmanager
def _owning(lock_file: Path, *, wait: bool) -> Iterator[Path]:
    """Hold the folder's lock, which ends with the process, and then delete both."""
    folder, lock = lock_file.with_suffix(""), FileLock(lock_file, blocking=wait)
    lock.acquire()
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        lock.release()
        lock_file.unlink(missing_ok=True)
