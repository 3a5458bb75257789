"""Uploaded clips, stored without their own names and tags, which could give away an answer."""

import secrets

from django.core.files.base import ContentFile

from trivia.formats.clips import reading


class PreparedClip(ContentFile):
    """A clip under a random name, ready for a model's file field."""

    def __init__(self, upload: bytes | reading.ClipFile) -> None:
        data, ending, self.seconds = reading.read(upload) if isinstance(upload, bytes) else upload
        super().__init__(data, name=f"{secrets.token_hex(16)}.{ending}")
