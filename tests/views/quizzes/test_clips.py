"""A clip's life, from the editor to housekeeping."""

import re
import shutil
from dataclasses import replace
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.test import Client

from tests.conftest import signed_in
from tests.support import clip_files
from tests.support.playing import answer, get, my_data, post
from tests.views.quizzes.making import assign, new_quiz, picture, sit, typed
from trivia import tasks
from trivia.models import Question, Quiz, QuizQuestion, Sitting
from trivia.rules import quizzes as rules
from trivia.services.accounts import accounts
from trivia.services.site import rate_limits


def upload(data=None):
    return SimpleUploadedFile("Yesterday.mp3", clip_files.mp3() if data is None else data)


def with_clip(**fields):
    return typed(**{"clip": upload(), "clip_description": "A guitar"} | fields)


def source(page):
    """The address of the page's clip, with its fragment."""
    found = re.search(r'<(?:audio|video) src="([^"]+)" preload="none"', page.html)
    return found and found[1]


@pytest.fixture
def editor(owner):
    """A quiz whose one question has a clip."""
    return new_quiz(owner).press("Add question", **with_clip(clip_start="0:02", clip_end="4,5"))


@pytest.fixture
def stored_files(settings):
    return lambda: {path.name for path in settings.MEDIA_ROOT.glob("*.*")}


def test_a_clip_is_offered_without_its_name_or_tags(editor):
    assert "Sound clip" in editor
    for page in (editor.follow("Preview"), sit(assign(editor), "Ann")):
        assert re.fullmatch(r"/clips/[0-9a-f]{32}\.mp3#t=2,4\.5", source(page))
        assert "A guitar" in page
        assert "autoplay" not in page.html
    reply = Client().get(source(page))
    assert (reply["Content-Type"], reply.getvalue()) == ("audio/mpeg", clip_files.MP3_FRAME * 383)


def test_a_slide_can_have_a_video(owner):
    fields = {"clip": upload(clip_files.mp4()), "clip_description": "<b>A wave</b>"}
    form = new_quiz(owner).press("Change kind", kind="slide")
    editor = form.press("Add question", text="Watch", **fields)
    assert "Video clip" in editor
    preview = editor.follow("Preview")
    assert "<video" in preview.html
    assert "<b>A wave</b>" in preview


def test_ranges_are_served_without_a_query(editor, django_assert_num_queries):
    url = source(editor.follow("Preview"))
    with django_assert_num_queries(0):
        reply = editor.client.get(url, headers={"Range": "bytes=417-833"})
    assert (reply.status_code, reply.getvalue()) == (206, clip_files.MP3_FRAME)
    assert reply["Content-Range"] == f"bytes 417-833/{417 * 383}"
    assert Client().get(url, headers={"Range": "bytes=999999-"}).status_code == 416
    assert Client().get(f"/clips/{'0' * 32}.mp3").status_code == 404


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"clip": b"words"}, "not a sound or video clip"),
        ({"clip": b""}, "file is empty"),
        ({"clip": clip_files.mp4(video=b"hvc1")}, "HEVC (H.265) format"),
        ({"clip_description": ""}, "Describe the clip"),
        ({"clip_start": "5", "clip_end": "0:04"}, "The start must come before the end."),
        ({"clip_end": "0"}, "The start must come before the end."),
        ({"clip_start": "1:00"}, "it is 0:10 long"),
        ({"clip_end": "soon"}, "Write a time as 1:23"),
        ({"choice1": ""}, "Choose the clip again"),
        ({"clip": ""}, "Choose the clip, or empty its description"),
    ],
)
def test_a_refusal_names_the_cause_and_keeps_the_text(owner, stored_files, fields, cause):
    sent = with_clip(**fields)
    if isinstance(sent["clip"], bytes):
        sent["clip"] = upload(sent["clip"])
    page = new_quiz(owner).press("Add question", **sent)
    assert cause in page
    assert all(page.fields[name] == sent[name] for name in sent if name.startswith(("clip_", "te")))
    assert (QuizQuestion.objects.count(), stored_files()) == (0, set())


def test_a_clip_may_have_20_mb_and_no_more(owner):
    data = clip_files.wav(2600).ljust(20 * 2**20, b"\0")
    editor = new_quiz(owner)
    assert "is over 20 MB" in editor.press("Add question", **with_clip(clip=upload(data + b"\0")))
    assert "Sound clip" in editor.press("Add question", **with_clip(clip=upload(data)))


def test_a_description_sent_after_the_session_ended_is_shown_again(owner):
    form = new_quiz(owner)
    owner.logout()
    assert "Clip description: A guitar" in form.press("Add question", **with_clip())


def test_a_form_sent_twice_counts_once(owner):
    editor = new_quiz(owner)
    for _ in range(2):
        editor.press("Add question", **with_clip())
    form = editor.reload().follow("Edit")
    for _ in range(2):
        files = {"clip": upload(clip_files.wav()), "picture": picture()}
        assert "Another tab" not in form.press("Save", picture_alt="A flag", **files)
    assert QuizQuestion.objects.get().clip.name.endswith(".wav")


def test_a_clip_is_kept_trimmed_replaced_and_removed(editor):
    def save(**fields):
        form = editor.follow("Edit")
        return source(form.press("Save", **form.fields | fields).follow("Preview"))

    first = source(editor.follow("Preview"))
    assert save(text="Reworded?") == first
    assert save(clip_end="") == first.removesuffix(",4.5")
    assert save(clip=upload(clip_files.wav()), clip_start="").endswith(".wav")
    assert save(remove_clip="on") is None
    assert QuizQuestion.objects.get().clip_bytes == 0


def test_a_program_that_knows_no_clips_leaves_them_alone(editor):
    before = QuizQuestion.objects.get().as_clip()
    post(editor.client, editor.link("Edit"), revision_seen=1, **typed("Reworded?"))
    after = QuizQuestion.objects.get()
    assert (after.text, after.as_clip()) == ("Reworded?", before)


@pytest.mark.parametrize(
    ("change", "own"),
    [
        (lambda: {"clip_start": "3"}, dict),
        (lambda: {"clip": upload(clip_files.wav())}, lambda: {"clip": upload()}),
    ],
)
def test_another_tabs_change_to_the_clip_is_noticed(editor, change, own):
    stale = editor.follow("Edit")
    stale.press("Save", **stale.fields | change())
    assert "Another tab changed" in stale.press("Save", **stale.fields | own())


def test_clips_and_pictures_share_the_allowance(editor, stored_files):
    QuizQuestion.objects.update(clip_bytes=rules.MAX_PICTURE_MEGABYTES * 2**20)
    for fields in (with_clip(), typed(picture=picture(), picture_alt="A flag")):
        assert "200 MB of pictures and clips" in editor.press("Add question", **fields)
    assert len(stored_files()) == 1


def test_uploads_are_limited_each_day_but_copies_are_not_uploads(editor, monkeypatch):
    limit = replace(rate_limits.NEW_CLIPS, max_count=1)
    monkeypatch.setattr(rate_limits, "NEW_CLIPS", limit)
    assert "You can upload 1 clips a day" in editor.press("Add question", **with_clip())
    assert source(editor.press("Copy").follow("Preview")) == source(editor.follow("Preview"))


def test_the_file_stays_while_anything_shows_it(editor, stored_files, clock):
    def is_kept():
        tasks.clean_up()
        return bool(stored_files())

    clock.shift(timedelta(days=2))
    assert is_kept()
    manage = assign(editor)
    Quiz.objects.all().delete()
    assert is_kept()
    result = answer(sit(manage, "Ann"), right=True)
    assert source(result)
    pupil = Sitting.objects.get().seats.get().game.user
    accounts.delete(editor.client.user)
    assert is_kept()
    accounts.delete(pupil)
    assert not is_kept()


def test_a_corrected_file_keeps_the_clip(editor):
    before = QuizQuestion.objects.get().as_clip()
    sheet = "question,correct,wrong1,explanation\nTyped?,Right one,Wrong one,Because"
    editor.follow("Import").press("Preview", text=sheet).press("Import")
    after = QuizQuestion.objects.get()
    assert (after.explanation, after.as_clip()) == ("Because", before)


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_backup_brings_the_clip_back(editor, settings, tmp_path):
    before = source(editor.follow("Preview"))
    call_command("backup", str(tmp_path / "site.zip"))
    Quiz.objects.all().delete()
    shutil.rmtree(settings.MEDIA_ROOT)
    call_command("restore", str(tmp_path / "site.zip"), "--force")
    owner = signed_in(Quiz.objects.get().owner)
    assert source(get(owner, editor.link("Preview"))) == before
    assert Client().get(before).getvalue() == clip_files.MP3_FRAME * 383


def test_the_owners_data_lists_it(editor):
    data = my_data(editor.client)
    (question,) = data["quizzes"][0]["questions"]
    url = source(editor.follow("Preview")).partition("#")[0]
    assert question["clip"] == {"url": url, "description": "A guitar", "start": 2, "end": 4.5}


def test_the_bank_takes_no_clips(editor):
    url = editor.link("Edit") + "offer/"
    assert "Offer it to the bank" not in editor.follow("Edit")
    assert "The bank takes no clips" in get(editor.client, url)
    post(editor.client, url, difficulty="normal")
    assert not Question.objects.exists()
