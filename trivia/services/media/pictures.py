"""Uploaded pictures, re-encoded so that no file name or metadata gives away an answer."""

import io
import secrets
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from threading import Lock
from typing import TYPE_CHECKING

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.utils.translation import gettext_noop

from trivia.rules.errors import BadInput

if TYPE_CHECKING:  # Pillow is loaded with the first picture, which keeps an idle site small.
    from PIL import Image

MAX_MEGABYTES = 10
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_MEGAPIXELS = 40
# Other formats take up to four times the memory for each pixel while they are decoded.
LEAN_FORMATS = {"JPEG", "MPO", "PNG"}
MAX_OTHER_MEGAPIXELS = 16
MAX_UPLOADED_SIDE = 30_000
# A whole quiz of stored pictures fits in this.
MAX_IMPORTED_MEGAPIXELS = 1500
MAX_SIDE = 1600
QUALITY = 85
STRIP_ROWS = 128
# The C library gives blocks this large back to the system when they are freed. It keeps smaller
# ones for the thread that used them, so each thread would hold on to a picture's worth.
BLOCK_BYTES = 64 * 2**20
# Only these formats are allowed, because Pillow starts external programs to read some others.
FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "AVIF", "BMP", "TIFF")

_TOO_MANY_PIXELS = gettext_noop("The picture is over %(limit)d megapixels.")
# One picture can take 300 MB to decode, so a process takes them in turn.
_decoding = Lock()


def store(data: bytes) -> str:
    """Put the picture in the default storage, and return its name."""
    picture = prepare(data)
    return default_storage.save(picture.name, picture)


def prepare(data: bytes) -> ContentFile:
    """Return the re-encoded picture under a random name, ready for a model's file field."""
    if len(data) > MAX_BYTES:
        raise BadInput(gettext_noop("The picture is over %(limit)d MB."), limit=MAX_MEGABYTES)
    with _decoding:
        encoded = encode(data, MAX_SIDE, QUALITY)
    return ContentFile(encoded, name=_new_name())


def store_unchanged(webp: bytes) -> str:
    """Store one of the site's own pictures, which has no metadata to strip, and return its name."""
    return default_storage.save(_new_name(), ContentFile(webp))


def _new_name() -> str:
    return f"{secrets.token_hex(16)}.webp"


def encode(data: bytes, side: int, quality: int) -> bytes:
    """Return the picture as a WebP that fits in a square of that side."""
    encoded = io.BytesIO()
    with _opened(data) as image:
        _for_the_web(image, side).save(encoded, "WEBP", quality=quality)
    return encoded.getvalue()


def check_total(files: Iterable[bytes]) -> None:
    """Refuse an import whose pictures would take too long, going by their headers alone."""
    pixels = 0
    for data in filter(None, files):
        with suppress(BadInput), _opened(data) as image:  # The import reports an unusable one.
            pixels += image.width * image.height
    if pixels > MAX_IMPORTED_MEGAPIXELS * 1_000_000:
        raise BadInput(
            gettext_noop("The file’s pictures come to over %(limit)d megapixels. Split it up."),
            limit=MAX_IMPORTED_MEGAPIXELS,
        )


@contextmanager
def _opened(data: bytes) -> Iterator["Image.Image"]:
    """Yield the picture with only its header read, and turn any failure into a refusal."""
    from PIL import Image  # noqa: PLC0415

    Image.core.set_block_size(BLOCK_BYTES)
    if data[8:12] == b"WEBP":
        # Pillow reserves memory for every pixel of a WebP as soon as it opens one.
        _check_size(*_webp_size(data), "WEBP")
    try:
        with Image.open(io.BytesIO(data), formats=FORMATS) as image:
            _check_size(*image.size, image.format)
            yield image
    except BadInput:
        raise
    except Image.DecompressionBombError:
        raise BadInput(_TOO_MANY_PIXELS, limit=MAX_MEGAPIXELS) from None
    except Exception as error:  # Pillow's decoders raise errors of many kinds on a damaged file.
        raise BadInput(
            gettext_noop("That file is not a picture, or is damaged. Use JPEG, PNG, GIF or WebP.")
        ) from error


def _webp_size(data: bytes) -> tuple[int, int]:
    """Read the size from the first chunk, as RFC 9649 lays it out."""
    bits = int.from_bytes(data[20:30], "little")
    match data[12:16]:
        case b"VP8X":
            return (bits >> 32 & 0xFFFFFF) + 1, (bits >> 56) + 1
        case b"VP8L":
            return (bits >> 8 & 0x3FFF) + 1, (bits >> 22 & 0x3FFF) + 1
        case b"VP8 ":
            return bits >> 48 & 0x3FFF, bits >> 64 & 0x3FFF
    return 0, 0


def _check_size(width: int, height: int, file_format: str | None) -> None:
    megapixels = width * height / 1_000_000
    if megapixels > MAX_MEGAPIXELS:
        raise BadInput(_TOO_MANY_PIXELS, limit=MAX_MEGAPIXELS)
    if megapixels > MAX_OTHER_MEGAPIXELS and file_format not in LEAN_FORMATS:
        raise BadInput(
            gettext_noop(
                "The picture is over %(limit)d megapixels. Shrink it, or use JPEG or PNG."
            ),
            limit=MAX_OTHER_MEGAPIXELS,
        )
    if max(width, height) > MAX_UPLOADED_SIDE:
        raise BadInput(
            gettext_noop("The picture is over %(limit)d pixels long."), limit=MAX_UPLOADED_SIDE
        )


def _for_the_web(image: "Image.Image", side: int) -> "Image.Image":
    """Rotate the picture upright, shrink it and strip its metadata."""
    from PIL import Image, ImageOps  # noqa: PLC0415

    image.draft(None, (side, side))
    if image.width * image.height > MAX_OTHER_MEGAPIXELS * 1_000_000:
        image = _halved(image)
    ImageOps.exif_transpose(image, in_place=True)
    # Closing the original frees its memory before shrinking takes more.
    with closing(image):
        image = _in_colour(image)
    image.thumbnail((side, side), Image.Resampling.LANCZOS)
    image.info.clear()
    return image


def _halved(image: "Image.Image") -> "Image.Image":
    """Halve a huge picture in strips, because each step would otherwise copy all of it."""
    from PIL import Image  # noqa: PLC0415

    width, height = image.size
    mode = "RGBA" if image.has_transparency_data else "RGB"
    half = Image.new(mode, ((width + 1) // 2, (height + 1) // 2))
    for top in range(0, height, STRIP_ROWS):
        strip = image.crop((0, top, width, min(top + STRIP_ROWS, height)))
        half.paste(_in_colour(strip).reduce(2), (0, top // 2))
    half.info["exif"] = image.getexif().tobytes()
    return half


def _in_colour(image: "Image.Image") -> "Image.Image":
    if image.mode.startswith("I;16"):
        # Converting would clip 16-bit greys to white.
        image = image.convert("I").point(lambda grey: grey / 256)
    return image.convert("RGBA" if image.has_transparency_data else "RGB")
