"""Files that are far too big for a quiz are refused early, in every format."""

import io
import zipfile
from unittest import mock

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.formats.sheet_files import xlsx, zipped
from tests.views.quizzes.making import new_quiz
from trivia.formats import budget, reading

pytestmark = pytest.mark.django_db

HEADER = "question,correct,wrong1\n"
WORD_LINKS = '<R><r Type="x/officeDocument" Target="word/document.xml"/></R>'
TRUE_OR_FALSE = (
    '<question type="truefalse"><questiontext><text>Is it?</text>%s</questiontext>'
    '<answer fraction="100"><text>true</text></answer></question>'
)


def workbook_with(rows):
    book = zipfile.ZipFile(io.BytesIO(xlsx(Sheet1=[HEADER.split(","), ["Why?", "So", "No"]])))
    end = b"</sheetData>"
    return zipped({name: book.read(name).replace(end, rows + end) for name in book.namelist()})


def document(body):
    return zipped({"_rels/.rels": WORD_LINKS, "word/document.xml": f"<d><body>{body}</body></d>"})


TOO_BIG = {
    "CSV rows": (lambda: HEADER + "a,b,c\n" * 30_000, "over 30000 lines"),
    "CSV cells": (lambda: ("a," * 99 + "a\n") * 2100, "over 200000 cells"),
    "CSV questions": (lambda: HEADER + "Why?,b,c\n" * 2001, "A quiz holds 500 questions"),
    "text": (lambda: "word " * 2**20 + "more", "over 5 MB of text"),
    "text that starts like XML": (lambda: "<b>" + "word " * 2**20, "over 5 MB of text"),
    "typed": (lambda: "1. Why?\na) x\n*b) y\n" * 10_001, "over 30000 lines"),
    "Markdown": (lambda: ("**a** b " * 300 + "\n") * 200, "over 100000 formatting marks"),
    "GIFT": (lambda: "Why?{=a ~b}\n\n" * 2001, "A quiz holds 500 questions"),
    "JSON": (lambda: "[" + "{}," * 100_001 + "{}]", "over 200000 cells or values"),
    "XML tags": (lambda: "<quiz>" + "<a/>" * 500_000 + "</quiz>", "over 500000 XML tags"),
    "HTML in XML": (lambda: TRUE_OR_FALSE % ("&lt;" * 100_001), "formatting marks"),
    "XML size": (lambda: "<quiz>" + "word " * 5 * 2**20 + "</quiz>", "over 20 MB of XML"),
    "empty rows": (lambda: workbook_with(b"<row/>" * 30_000), "over 30000 lines or rows"),
    "a far row": (lambda: workbook_with(b'<row r="999999"><c><v>1</v></c></row>'), "over 30000"),
    "ods": (lambda: zipped({"content.xml": "<d>" + "<a/>" * 500_000 + "</d>"}), "XML tags"),
    "Word": (lambda: document("<p><r><t>a</t></r></p>" * 30_001), "over 30000 lines"),
    "zip": (lambda: zipped({f"{n}.xml": "" for n in range(10_001)}), "over 10000 files"),
}


def upload(owner, data):
    file = SimpleUploadedFile("file", data if isinstance(data, bytes) else data.encode())
    return new_quiz(owner).follow("Import").press("Preview", file=file)


@pytest.mark.parametrize(("make", "limit"), TOO_BIG.values(), ids=TOO_BIG)
def test_the_refusal_names_the_limit_and_the_file_is_read_only_once(owner, make, limit):
    page = upload(owner, make())
    assert limit in page
    with mock.patch.object(reading, "read") as read:
        assert limit in page.reload()
    read.assert_not_called()


def test_pasted_text_stays_in_its_box(owner):
    page = new_quiz(owner).follow("Import").press("Preview", text="Why?\n" * 30_001 + "The last")
    assert "over 30000 lines" in page
    assert "The last" in page


def test_pictures_in_xml_do_not_count_as_text(owner, monkeypatch):
    monkeypatch.setattr(budget, "XML", budget.XML._replace(most=1000))
    file = '<file name="unused.png" encoding="base64">' + ("A" * 76 + "\n") * 100 + "</file>"
    assert "Is it?" in upload(owner, f"<quiz>{TRUE_OR_FALSE % file}</quiz>")


def test_the_bank_takes_more():
    assert len(reading.read(workbook_with(b"<row/>" * 30_000)).records) == 1
    assert len(reading.read((HEADER + "Why?,b,c\n" * 2001).encode()).records) == 2001
