import io
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from openpyxl import load_workbook

from tests.admin.pages import QUESTIONS, act
from tests.conftest import signed_in
from tests.factories import UserFactory
from tests.support.playing import get, post
from tests.support.question_files import EXCEL_CSV, HEADER, SUMS, moodle_xml, numbered, png
from tests.support.racing import press_at_once
from trivia.formats import reading
from trivia.formats.records import Options
from trivia.models import Category, Question
from trivia.services.transfer import uploads

IMPORT = f"{QUESTIONS}import/"


def send(client, content, name="Pub quiz.csv"):
    content = content.encode() if isinstance(content, str) else content
    return post(client, IMPORT, file=SimpleUploadedFile(name, content))


def test_preview_then_confirm_into_a_new_category(staff):
    assert get(staff, QUESTIONS).link("Import") == IMPORT
    page = send(staff, EXCEL_CSV)
    for text in ("2 questions read, 1 skipped.", "Right: Right Paris", "Quelle rivière", "1252"):
        assert text in page
    assert not Category.objects.exists()

    for _ in range(2):
        done = page.press("Import", category="France")
        assert (done.url, "Imported 2, duplicates 0, skipped 1." in done) == (QUESTIONS, True)
    assert Category.objects.get(name="France").questions.count() == Question.objects.count() == 2


def test_confirmations_at_once_count_once(staff, transactional_db):
    replies = press_at_once(staff, send(staff, numbered(3)).button("Import"), copies=4)
    assert {reply.url for reply in replies} == {QUESTIONS}
    assert Question.objects.count() == 3


def test_pasted_text_stays_text(staff):
    page = get(staff, IMPORT).press("Preview", text="<b>Bold</b>?\r\nA. <i>\r\nB. No\r\nANSWER: A")
    assert "<b>Bold</b>? Right: <i>" in page
    page.press("Import")
    assert Question.objects.values_list("correct", "category__name").get() == ("<i>", "General")


def test_a_corrected_mapping_is_previewed_before_it_is_imported(staff):
    page = send(staff, "question,correct,wrong1\nCapital?,Sydney,Canberra\n")
    swapped = {"column_1": page.fields["column_2"], "column_2": page.fields["column_1"]}
    page = page.press("Import", category="Maps", **swapped)
    assert "Nothing is imported yet" in page
    assert "Right: Canberra" in page
    assert page.fields["category"] == "Maps"
    page.press("Update preview", category="Maps").press("Import")
    assert Question.objects.values_list("correct", "category__name").get() == ("Canberra", "Maps")


def test_an_unclear_answer_column_is_asked_about(staff):
    page = send(staff, SUMS)
    assert "Say which it holds: “The right choice's text” or" in page
    assert "Import" not in [button.label for button in page.buttons]
    page.press("Update preview", answer_is="text").press("Import")
    assert Question.objects.get(text="1+1?").correct == "2"


def test_the_encoding_can_be_corrected(staff):
    page = send(staff, (HEADER + "Où?,è,a,,,,\n").encode("cp1252"))
    page = page.press("Update preview", encoding="nonsense")
    assert "no known encoding" in page
    assert "Right: č" in page.press("Update preview", encoding="windows-1250")


def test_another_right_answer_is_shown_and_applied_on_request(staff):
    send(staff, HEADER + "Capital?,Sydney,Canberra,,,,\n").press("Import")
    mended = HEADER + "Capital?,Canberra,Sydney,,,,\n"
    assert "marks “Canberra” as right, and the bank “Sydney”" in send(staff, mended)
    assert "1 duplicate marks another answer" in send(staff, mended).press("Import")
    assert Question.objects.get().correct == "Sydney"
    assert "Updated 1 question." in send(staff, mended).press("Import", update="on")
    assert Question.objects.get().correct == "Canberra"


def test_duplicates_are_counted_in_the_category_that_was_typed(staff):
    send(staff, HEADER + "Capital?,Sydney,Canberra,,,,\n").press("Import", category="Maps")
    page = send(staff, HEADER + "Capital?,Canberra,Sydney,,,,\n")
    assert "Compared with “Pub quiz”: New: 1. Duplicates: 0." in page
    for label in ("Compare again", "Import"):
        again = page.press(label, category="Maps")
        assert "Compared with “Maps”: New: 0. Duplicates: 1." in again
    assert "Nothing is imported yet. That category has some of these" in again
    assert "Updated 1 question." in again.press("Import", update="on")
    assert Question.objects.get().correct == "Canberra"


def test_a_bad_picture_shows_among_the_skipped(staff):
    page = send(staff, moodle_xml(png(), b"no"))
    assert "1 question read, 1 skipped." in page
    assert "not a picture" in page


def test_a_huge_preview_is_cut_short(staff):
    page = send(staff, numbered(60) + "Alone?,x,,,,,\n" * 103)
    assert "and 10 more" in page
    assert "and 3 more" in page
    assert "Imported 60," in page.press("Import")


@pytest.mark.parametrize(
    "typed",
    [
        {"category": "x" * 101},
        {"category": "\u200b"},
        {"column_0": "nonsense"},
        {"column_999": "question"},
        {"shown": "["},
        {"format": "nonsense"},
        {"encoding": "\0"},
    ],
)
def test_bad_fields_import_nothing(staff, typed):
    page = send(staff, numbered(1))
    again = page.press("Import", **typed)
    assert (again.status, again.url) == (200, page.url)
    assert not Question.objects.exists()


def test_bad_uploads_name_their_cause(staff):
    assert "Either choose a file or paste" in post(staff, IMPORT)
    assert "over 50 MB" in send(staff, b"a" * (50 * 2**20 + 1))
    assert 'role="alert"' in send(staff, png()).html


def test_an_upload_is_its_senders_alone_and_is_not_kept_for_long(staff, owner, settings):
    page = send(staff, numbered(1))
    colleague = signed_in(UserFactory(is_staff=True, is_superuser=True))
    assert "no longer kept" in get(colleague, page.url)
    assert owner.get(page.url).status_code == 302
    [kept] = (settings.MEDIA_ROOT / "imports").iterdir()
    assert staff.get(f"/pictures/imports/{kept.name}").status_code == 404

    uploads.delete_old(timezone.now())
    assert "Fact 0?" in page.reload()
    uploads.delete_old(timezone.now() + timedelta(hours=25))
    assert "no longer kept" in page.press("Import")


def test_only_a_users_last_few_uploads_are_kept(staff, settings):
    for _ in range(uploads.MAX_PER_USER + 2):
        send(staff, numbered(1))
    assert len(list((settings.MEDIA_ROOT / "imports").iterdir())) == uploads.MAX_PER_USER


def test_the_template_is_a_workbook_with_the_exports_header(staff):
    reply = staff.get(get(staff, IMPORT).link("Download a blank template"))
    assert reply["Content-Disposition"].endswith('.xlsx"')
    [header] = load_workbook(io.BytesIO(reply.content)).worksheets[0].values
    assert header[:3] == ("question", "correct", "wrong1")


@pytest.mark.parametrize("ending", ["xlsx", "gift", "gift.txt"])
def test_the_export_actions(staff, questions, ending):
    reply = act(staff, QUESTIONS, f"export_{ending.replace('.', '_')}", questions[:1])
    assert reply["Content-Disposition"] == f'attachment; filename="questions.{ending}"'
    [record] = reading.read(reply.getvalue(), Options()).records
    assert record.correct == questions[0].correct
