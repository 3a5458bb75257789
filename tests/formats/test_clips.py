from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import clip_files as files
from trivia.formats.clips.reading import read
from trivia.rules.clips import MAX_BYTES
from trivia.rules.errors import BadInput

GOOD = {
    "wav": files.wav(),
    "mp3": files.mp3(),
    "flac": files.flac(),
    "ogg": files.opus(),
    "m4a": files.mp4(video=b""),
    "mp4": files.mp4(),
}
BAD = {
    "empty": (b"", "not a sound or video"),
    "a page": (b"<script>alert(1)</script>", "not a sound or video"),
    "UTF-16 text": ("A song".encode("utf-16"), "not a sound or video"),
    "no tracks": (files.mp4(video=b"", sound=b""), "not a sound or video"),
    "WebM": (b"\x1a\x45\xdf\xa3" + bytes(99), "WebM"),
    "HEVC": (files.mp4(video=b"hvc1"), "HEVC"),
    "ALAC": (files.mp4(video=b"", sound=b"alac"), "Apple Lossless"),
    "ADPCM": (files.wav().replace(b"fmt \x10\0\0\0\x01", b"fmt \x10\0\0\0\x02"), "ADPCM"),
    "tagged AAC": (files.id3() + b"\xff\xf1" + bytes(99), "AAC \\(ADTS"),
    "cut short": (files.mp4()[:-3], "damaged"),
    "only tags": (files.id3() + b"words", "damaged"),
    "no samples": (files.wav(0), "damaged"),
    "no length": (files.mp4(seconds=0), "length cannot be read"),
    "endless junk": (files.MP3_FRAME * 4 + b"\xff" * 2**20, "damaged"),
    "endless boxes": (files.mp4() + files.box(b"free") * 30_000, "damaged"),
    "too big": (files.wav().ljust(MAX_BYTES + 1), "over 20 MB"),
}


@pytest.mark.parametrize("ending", GOOD)
def test_a_clip_is_measured_and_loses_its_tags(ending):
    clip = read(GOOD[ending])
    assert (clip.ending, round(clip.seconds)) == (ending, 10)
    assert files.TITLE in GOOD[ending]
    assert files.TITLE not in clip.data
    assert read(clip.data) == clip


def test_the_sound_is_left_as_it_is():
    assert read(files.mp3()).data == files.MP3_FRAME * 383
    assert read(files.wav()).data.endswith(files.chunk(b"data", b"\x80" * 80_000))
    assert read(files.mp4()).data.index(b"frames") == files.mp4().index(b"frames")


def test_an_ogg_files_checksums_are_made_anew():
    blank = b"OpusTags" + bytes(len(files.comments(padding=600)))
    assert read(files.opus()).data == files.opus(blank)


def test_what_a_phone_appends_to_a_video_is_blanked():
    clip = read(files.mp4() + b"Recorded: " + files.TITLE)
    assert files.TITLE not in clip.data


@pytest.mark.parametrize("name", BAD)
def test_a_refusal_names_the_cause(name):
    data, cause = BAD[name]
    with pytest.raises(BadInput, match=cause):
        read(data)


@pytest.mark.parametrize("ending", GOOD)
@given(at=st.integers(0, 700), junk=st.binary(max_size=8), is_cut=st.booleans())
def test_a_damaged_file_is_read_or_refused(ending, at, junk, is_cut):
    rest = b"" if is_cut else GOOD[ending][at + len(junk) :]
    with suppress(BadInput):
        assert read(GOOD[ending][:at] + junk + rest).seconds > 0
