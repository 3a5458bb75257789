"""Checks that an upload is a clip that browsers play, and removes tags that could give an answer.

tinytag measures a file, but cannot write one or see video, so the other modules here do that.
"""

import io
import re
from typing import NamedTuple

from trivia.formats.clips import errors, mp4, sound
from trivia.rules import clips as rules
from trivia.rules.errors import BadInput, gettext_noop

MAX_READS = 100_000
MAX_SECONDS = 24 * 60 * 60
# These are integer samples and floating-point samples. Any other WAV is compressed.
PLAYABLE_WAV = {'audio/wav; codecs="1"', 'audio/wav; codecs="3"'}
# How the files of other formats start.
UNPLAYABLE = {
    "WebM/Matroska": rb"\x1a\x45\xdf\xa3",
    "AVI": rb"RIFF....AVI ",
    "MIDI": rb"MThd",
    "AIFF": rb"FORM....AIF[FC]",
    "Windows Media": rb"\x30\x26\xb2\x75",
    "AAC (ADTS)": rb"\xff[\xf0\xf1\xf8\xf9]",
    "AMR": rb"#!AMR",
    "Core Audio": rb"caff\0",
    "Flash": rb"FLV\x01",
    "MPEG-1/2": rb"\0\0\x01[\xb3\xba]|\xff[\xf4\xf5\xfc\xfd]|(?:G.{187}){4}",
}


class ClipFile(NamedTuple):
    data: bytes
    ending: str
    seconds: float


def read(data: bytes) -> ClipFile:
    if len(data) > rules.MAX_BYTES:
        raise BadInput(gettext_noop("The clip is over %(limit)d MB."), limit=rules.MAX_MEGABYTES)
    cleaned, ending = _clean(data)
    return ClipFile(cleaned, ending, _measure(cleaned, ending))


def _clean(original: bytes) -> tuple[bytes, str]:
    data = sound.without_id3(original)
    if data.startswith(b"ftyp", 4):
        return mp4.clean(data)
    if data.startswith(b"RIFF") and data.startswith(b"WAVE", 8):
        return sound.clean_wav(data), "wav"
    if data.startswith(b"fLaC"):
        return sound.clean_flac(data), "flac"
    if data.startswith(b"OggS"):
        return sound.clean_ogg(data), "ogg"
    for name, signature in UNPLAYABLE.items():
        if re.match(signature, data, re.DOTALL):
            raise errors.unplayable(name)
    if original.startswith(b"ID3") or re.match(sound.MP3_SYNC, data):
        return sound.clean_mp3(data), "mp3"
    raise errors.not_a_clip()


def _measure(data: bytes, ending: str) -> float:
    from tinytag import TinyTag, TinyTagException  # noqa: PLC0415 - an idle site stays small

    try:
        found = TinyTag.get(file_obj=_LimitedFile(data), tags=False)
    except TinyTagException:
        raise errors.damaged() from None
    if ending == "wav" and found.mime_type not in PLAYABLE_WAV:
        raise errors.unplayable("WAV (ADPCM, μ-law…)")
    if not 0 < (seconds := found.duration or 0) <= MAX_SECONDS:
        raise BadInput(gettext_noop("That clip's length cannot be read. Save it again."))
    return seconds


class _LimitedFile(io.BytesIO):
    """Fails after many reads, because tinytag searches a damaged file four bytes at a time."""

    reads = 0

    def read(self, size: int | None = -1, /) -> bytes:
        self.reads += 1
        if self.reads > MAX_READS:
            raise OSError("Too many reads.")
        return super().read(size)
