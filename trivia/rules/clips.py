"""A question's sound or video clip, and the times at which it starts and ends."""

import re
from dataclasses import dataclass

from trivia.rules.errors import BadInput, gettext_noop
from trivia.rules.text import with_ascii_digits

MAX_MEGABYTES = 20
MAX_BYTES = MAX_MEGABYTES * 2**20
MAX_DESCRIPTION = 1000
# A stored clip's name ends in one of these.
MEDIA_TYPES = {
    "flac": "audio/flac",
    "m4a": "audio/mp4",
    "mp3": "audio/mpeg",
    "mp4": "video/mp4",
    "ogg": "audio/ogg",
    "wav": "audio/wav",
}

_TIME = re.compile(r"\d{1,5}(:[0-5]\d){0,2}(\.\d{1,3})?", re.ASCII)


@dataclass(frozen=True)
class Clip:
    """Times are in seconds. Without an `end`, it plays to the end of the file."""

    name: str
    description: str
    start: float = 0
    end: float | None = None

    @property
    def is_video(self) -> bool:
        return self.name.endswith(".mp4")

    @property
    def fragment(self) -> str:
        """The URL fragment that makes a browser play only this part."""
        if self.end is not None:
            return f"#t={_decimal(self.start)},{_decimal(self.end)}"
        return f"#t={_decimal(self.start)}" if self.start else ""


def parse_time(text: str) -> float:
    """Read `83`, `83.5`, `1:23` or `1:01:23` as seconds."""
    text = with_ascii_digits(text.strip()).replace(",", ".").replace("\u066b", ".")
    if not _TIME.fullmatch(text):
        raise BadInput(gettext_noop("Write a time as 1:23, or in seconds as 83 or 83.5."))
    parts = reversed(text.split(":"))
    return round(sum(float(part) * 60**place for place, part in enumerate(parts)), 3)


def format_time(seconds: float) -> str:
    minutes, rest = divmod(round(seconds, 3), 60)
    return f"{minutes:.0f}:{'0' if rest < 10 else ''}{_decimal(rest)}"


def check_start(start: float, end: float | None, length: float) -> None:
    if end is not None and start >= end:
        raise BadInput(gettext_noop("The start must come before the end."))
    if start >= length:
        raise BadInput(
            gettext_noop("The clip is over by then: it is %(length)s long."),
            length=format_time(round(length, 1)),
        )


def _decimal(seconds: float) -> str:
    return f"{seconds:.3f}".rstrip("0").rstrip(".")
