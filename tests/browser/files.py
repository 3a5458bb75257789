"""Files that a browser test uploads or downloads."""

import io

from django.core.files.storage import default_storage
from PIL import Image, ImageDraw

from tests.support import clip_files
from trivia.services.media import pictures
from trivia.services.media.clips import PreparedClip


def attach(tab, name, file_name, data):
    file = {"name": file_name, "mimeType": "application/octet-stream", "buffer": data}
    tab.page.locator(f"[name={name}]").set_input_files(file)


def download(tab, label):
    return tab.context.request.get(tab.page.get_by_text(label).get_attribute("href")).body()


def diagram(width=900, height=1600):
    """The fields of a question whose picture is a black ring on a transparent ground."""
    image, file = Image.new("RGBA", (width, height)), io.BytesIO()
    ImageDraw.Draw(image).ellipse((40, 40, width - 40, height - 40), outline="black", width=30)
    image.save(file, "PNG")
    return {"picture": pictures.store(file.getvalue()), "picture_alt": "A ring"}


def song(**fields):
    file = PreparedClip(clip_files.wav(120))
    return {"clip": default_storage.save(file.name, file), "clip_description": "A hum"} | fields
