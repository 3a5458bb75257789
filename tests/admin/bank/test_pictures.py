import io
import re

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image
from pytest_django.asserts import assertContains

from tests.admin.pages import QUESTIONS, question_form
from tests.factories import CategoryFactory
from trivia.models import Question
from trivia.services.media import pictures


def encoded(image, kind="PNG", **options):
    data = io.BytesIO()
    image.save(data, kind, **options)
    return data.getvalue()


SMALL = encoded(Image.effect_noise((40, 40), 50))


def send(client, data, path="add/", **fields):
    fields = {"picture_alt": "A tower", **fields}
    if data:
        fields["picture"] = SimpleUploadedFile(f"{'eiffel' * 30}.jpg", data)
    return client.post(QUESTIONS + path, question_form(CategoryFactory(), **fields))


def test_a_photo_is_turned_scaled_stripped_and_renamed(staff):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.ImageDescription] = "Eiffel"
    send(staff, encoded(Image.new("RGB", (2000, 500)), "JPEG", exif=exif))
    name = Question.objects.get().picture.name
    assert re.fullmatch(r"[0-9a-f]{32}\.webp", name)
    with default_storage.open(name) as file:
        assert b"Eiffel" not in file.read()
        image = Image.open(file)
        assert (image.format, image.size) == ("WEBP", (400, 1600))


@pytest.mark.parametrize(
    ("make", "error"),
    [
        (lambda: SMALL + bytes(pictures.MAX_BYTES), "over 10 MB"),
        (lambda: encoded(Image.new("1", (8000, 5001))), "over 40 megapixels"),
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a picture"),
        (lambda: SMALL[:200], "is damaged"),
    ],
)
def test_a_refusal_names_its_cause(staff, make, error):
    assertContains(send(staff, make()), error)
    assert not Question.objects.exists()


def test_a_form_with_errors_stores_nothing_and_asks_again(staff, settings):
    page = send(staff, SMALL, picture_alt="")
    assertContains(page, "Describe the picture")
    assertContains(page, "Choose the picture again")
    assert not settings.MEDIA_ROOT.exists()


def test_an_edit_never_deletes_a_file(staff):
    send(staff, SMALL)
    question = Question.objects.get()
    path = f"{question.pk}/change/"
    send(staff, None, path)
    assertContains(staff.get(QUESTIONS + path), f'<img src="/pictures/{question.picture.name}"')
    assertContains(send(staff, SMALL, path, text=""), "Choose the picture again")
    send(staff, SMALL, path)
    send(staff, None, path, **{"picture-clear": "on"})
    assert not Question.objects.get().picture
    assert len(default_storage.listdir("")[1]) == 2


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "expected"),
    [
        ("LA", (128, 100), "PNG", (128, 128, 128, 100)),
        ("I;16", 32768, "PNG", (128, 128, 128)),
        ("CMYK", (0, 255, 255, 0), "JPEG", (255, 0, 0)),
        ("P", (0, 0, 255), "GIF", (0, 0, 255)),
    ],
)
def test_colours_survive(mode, colour, kind, expected):
    name = pictures.store(encoded(Image.new(mode, (8, 8), colour), kind))
    with default_storage.open(name) as file:
        assert Image.open(file).getpixel((4, 4)) == pytest.approx(expected, abs=4)
