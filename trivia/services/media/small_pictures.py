"""Copies of the pictures at a size for phones. Each is made when it is first asked for."""

import logging
import secrets
from pathlib import Path
from threading import Lock

from django.conf import settings

from trivia.rules.errors import BadInput
from trivia.services.media import pictures

logger = logging.getLogger(__name__)

SIDE = 960
QUALITY = 75
# Backups leave hidden folders out.
FOLDER = ".small"

# A room's phones all ask at the same moment, and only the first should do the work.
_making = Lock()


def path_of(name: str) -> str:
    """Return the smallest version of a stored picture, relative to the uploads folder."""
    original, copy = Path(settings.MEDIA_ROOT, name), Path(settings.MEDIA_ROOT, FOLDER, name)
    if not original.exists():
        return name
    try:
        if not copy.exists():
            with _making:
                if not copy.exists():
                    _make(original, copy)
        # An empty copy records that the original is as small.
        return f"{FOLDER}/{name}" if copy.stat().st_size else name
    except (OSError, BadInput) as error:
        logger.warning("No small copy of the picture %s was made: %s", name, error)
        return name


def _make(original: Path, copy: Path) -> None:
    data = original.read_bytes()
    small = pictures.encode(data, SIDE, QUALITY)
    copy.parent.mkdir(exist_ok=True)
    # Another process may be making it too, and must never serve half a file.
    unfinished = copy.with_name(secrets.token_hex(16))
    unfinished.write_bytes(small if len(small) < 0.8 * len(data) else b"")
    unfinished.replace(copy)


def delete_unused() -> None:
    for copy in Path(settings.MEDIA_ROOT, FOLDER).glob("*"):
        if not Path(settings.MEDIA_ROOT, copy.name).exists():
            copy.unlink(missing_ok=True)
