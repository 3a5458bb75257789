import tempfile
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from typing import Any

from django.conf import settings
from django.http import FileResponse
from django.utils.text import slugify

from trivia.formats.tables import csv_writer, xlsx_writer
from trivia.services.transfer import exporting

_TABLE_WRITERS = {"csv": csv_writer.write, "xlsx": xlsx_writer.write}


def file_name(title: str, ending: str) -> str:
    return f"{slugify(title, allow_unicode=True) or 'quiz'}.{ending}"


def download(
    pieces: Iterable[bytes], title: str, ending: str, content_type: str = ""
) -> FileResponse:
    """Write the file out first, so that a slow reader holds neither memory nor the database."""
    name = file_name(title, ending)
    with ExitStack() as if_it_fails:
        file = if_it_fails.enter_context(tempfile.TemporaryFile(dir=settings.FILE_UPLOAD_TEMP_DIR))
        file.writelines(pieces)
        file.seek(0)
        if_it_fails.pop_all()
    content_type = content_type or exporting.content_type(name)
    return FileResponse(file, as_attachment=True, filename=name, content_type=content_type)


def download_table(rows: Iterable[Sequence[Any]], title: str, ending: str) -> FileResponse:
    return download(_TABLE_WRITERS[ending](rows), title, ending)
