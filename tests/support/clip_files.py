"""Small sound and video files, each with `TITLE` in its tags. Only the WAV holds real sound."""

import io
import struct
import wave

TITLE = b"Yesterday"
MP3_FRAME = b"\xff\xfb\x90\x00".ljust(417, b"\x55")


def chunk(name, content):
    return name + struct.pack("<I", len(content)) + content + bytes(len(content) % 2)


def wav(seconds=10):
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 1, 8000, 0, "NONE", ""))
        sound.writeframes(b"\x80" * int(8000 * seconds))
    tags = chunk(b"LIST", b"INFO" + chunk(b"INAM", TITLE))
    return chunk(b"RIFF", b"WAVE" + tags + file.getvalue()[12:] + chunk(b"id3 ", id3()))


def id3():
    frame = b"TIT2" + struct.pack(">IHB", len(TITLE) + 1, 0, 0) + TITLE
    return b"ID3\x03\0\0\0\0\x02\0" + frame.ljust(256, b"\0")


def mp3():
    item = struct.pack("<II", len(TITLE), 0) + b"Title\0" + TITLE
    ape = item + b"APETAGEX" + struct.pack("<IIII8x", 2000, len(item) + 32, 1, 0)
    return id3() + id3() + MP3_FRAME * 383 + ape + (b"TAG" + TITLE).ljust(128, b"\0")


def comments(padding=0):
    title = b"TITLE=" + b" " * padding + TITLE
    return struct.pack("<III", 0, 1, len(title)) + title


def flac():
    rate_and_samples = 8000 << 44 | 15 << 36 | 80_000
    info = struct.pack(">HH6xQ16x", 4096, 4096, rate_and_samples)
    tags = b"\x84" + len(comments()).to_bytes(3) + comments()
    return b"fLaC\0\0\0\x22" + info + tags + b"\xff\xf8" + bytes(500)


def ogg_page(content, *, ends_packet=True, position=0, flags=0):
    full, rest = divmod(len(content), 255)
    segments = b"\xff" * full + bytes([rest] * ends_packet)
    page = b"OggS" + struct.pack("<BBqIIIB", 0, flags, position, 1, 0, 0, len(segments))
    page += segments + content
    checksum = 0
    for byte in page:
        checksum ^= byte << 24
        for _ in range(8):
            checksum = checksum << 1 ^ (0x104C11DB7 if checksum >> 31 else 0)
    return page[:22] + struct.pack("<I", checksum) + page[26:]


def opus(tags=None):
    """The tags run over two pages, as they do when they hold a cover."""
    tags = tags or b"OpusTags" + comments(padding=600)
    return (
        ogg_page(b"OpusHead" + struct.pack("<BBHIHB", 1, 1, 0, 48_000, 0, 0), flags=2)
        + ogg_page(tags[:510], ends_packet=False)
        + ogg_page(tags[510:], flags=1)
        + ogg_page(b"sound", position=480_000, flags=4)
    )


def box(name, *contents):
    content = b"".join(contents)
    return struct.pack(">I", len(content) + 8) + name + content


def mp4(video=b"avc1", sound=b"mp4a", seconds=10):
    tags = box(b"udta", box(b"\xa9nam", TITLE))

    def track(handler, codec):
        entry = box(codec, bytes(28), box(b"esds", bytes(40)))
        table = box(b"stbl", box(b"stsd", struct.pack(">II", 0, 1), entry))
        media = box(b"mdia", box(b"hdlr", bytes(8), handler, bytes(12), TITLE), box(b"minf", table))
        return box(b"trak", media, tags) if codec else b""

    header = box(b"mvhd", struct.pack(">12xII80x", 1000, seconds * 1000))
    movie = box(b"moov", header, track(b"vide", video), track(b"soun", sound), tags)
    return box(b"ftyp", b"isom", bytes(4)) + movie + box(b"mdat", b"frames")
