"""How big an uploaded picture may be, and the small copy that phones get."""

import io
import re
import zipfile
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image

from tests.views.quizzes.making import new_quiz, typed
from trivia import tasks
from trivia.models import QuizQuestion
from trivia.services.media import pictures, small_pictures
from trivia.services.site.backups import files

pytestmark = pytest.mark.django_db


def add(owner, image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    upload = SimpleUploadedFile("picture", file.getvalue())
    return new_quiz(owner).press("Add question", **typed(picture=upload, picture_alt="A view"))


def fetch(client, url):
    return Image.open(io.BytesIO(client.get(url).getvalue()))


@pytest.fixture
def addresses(owner):
    """Those of the small copy and of the full picture."""
    page = add(owner, Image.effect_noise((1600, 400), 60)).follow("Preview")
    return re.search(r'srcset="(\S+) 960w, (\S+) 1600w"', page.html).groups()


@pytest.mark.parametrize(
    ("size", "kind", "limit"),
    [((4001, 4000), "GIF", "over 16 megapixels"), ((30_001, 1), "PNG", "over 30000 pixels long")],
)
def test_too_big(owner, size, kind, limit):
    page = add(owner, Image.new("1", size), kind)
    assert limit in page
    assert "Typed?" in page


@pytest.mark.parametrize("options", [{}, {"lossless": True}, {"xmp": b"<tag/>"}], ids=str)
def test_a_huge_webp_is_refused_before_it_takes_any_memory(owner, monkeypatch, options):
    monkeypatch.setattr(pictures, "MAX_OTHER_MEGAPIXELS", 1)
    add(owner, Image.new("RGB", (2000, 500)), "WEBP", **options)
    assert QuizQuestion.objects.get().picture
    monkeypatch.delattr(Image, "open")
    assert "over 1 megapixels" in add(owner, Image.new("RGB", (2000, 501)), "WEBP", **options)


def test_a_huge_png_keeps_its_orientation_and_transparency(owner):
    image, exif = Image.new("P", (6001, 3001)), Image.Exif()
    image.putpalette([0, 0, 0, 255, 0, 0])
    image.paste(1, (0, 0, 3000, 3001))
    exif[ExifTags.Base.Orientation] = 6
    add(owner, image, exif=exif, transparency=0)

    stored = fetch(owner, QuizQuestion.objects.get().picture.url)

    assert stored.size == (800, 1600)
    assert (stored.getpixel((400, 100))[3], stored.getpixel((400, 1500))[3]) == (255, 0)
    assert not stored.getexif()


def test_an_import_has_a_total(owner, monkeypatch):
    add(owner, Image.new("RGB", (40, 40)))
    export = owner.get(f"{owner.user.quizzes.get().get_absolute_url()}export.zip").getvalue()
    monkeypatch.setattr(pictures, "MAX_IMPORTED_MEGAPIXELS", 0)
    page = new_quiz(owner).follow("Import").press("Preview", file=SimpleUploadedFile("q", export))
    assert "pictures come to over 0 megapixels" in page


def test_the_small_copy_is_made_once_and_left_out_of_backups(visitor, addresses, monkeypatch):
    assert [fetch(visitor, url).size for url in addresses] == [(960, 240), (1600, 400)]
    monkeypatch.delattr(pictures, "encode")
    assert fetch(visitor, addresses[0]).size == (960, 240)
    assert files.pack(zipfile.ZipFile(io.BytesIO(), "w")) == 1


def test_the_original_stands_in_if_no_copy_can_be_written(visitor, addresses, settings):
    (settings.MEDIA_ROOT / small_pictures.FOLDER).touch()
    assert fetch(visitor, addresses[0]).size == (1600, 400)


def test_the_small_copy_goes_with_its_picture(visitor, addresses, settings, clock):
    fetch(visitor, addresses[0])
    QuizQuestion.objects.all().delete()
    clock.shift(timedelta(days=2))
    tasks.clean_up()
    assert visitor.get(addresses[0]).status_code == 404
    assert not list(settings.MEDIA_ROOT.rglob("*.webp"))
