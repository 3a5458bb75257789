"""A quiz exported as one file, and imported by someone else."""

import io
import json
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.utils import timezone
from PIL import Image

from tests.support import clip_files
from tests.views.quizzes.making import new_quiz, picture
from trivia.formats.text import decoding
from trivia.formats.whole_quiz import reader
from trivia.models import Question, Quiz, QuizQuestion
from trivia.rules import kinds
from trivia.rules import quizzes as rules
from trivia.services.media import pictures
from trivia.services.media.clips import PreparedClip
from trivia.services.quizzes import editing

INDEX = "triviasite-quiz/triviasite-quiz.json"
# Every later release must read this.
VERSION_1 = {
    "format": "triviasite-quiz",
    "version": 1,
    "title": "Old",
    "questions": [
        {
            "kind": "choice",
            "text": "Peru?",
            "correct": ["Lima"],
            "wrong": ["Quito"],
            "choices": ["Quito", "Lima"],
            "seconds": 30,
            "section": "Maps",
            "value": 7,
        },
        {
            "kind": "number",
            "text": "*g*?",
            "correct": ["9.81 ± 0.05"],
            "unit": "m/s²",
            "options": ["closest wins"],
            "formatted": True,
        },
        {
            "kind": "typed",
            "text": "Tune?",
            "correct": ["Help"],
            "picture": {"file": "3.webp", "description": "A sleeve"},
            "clip": {"file": "3.wav", "description": "A guitar", "start": 1, "end": 2.5},
        },
    ],
}


def question(text, kind, clip=None, **fields):
    new = QuizQuestion(text=text, **fields)
    new.set_kind(kind)
    if clip:
        new.clip = prepared = PreparedClip(clip)
        new.clip_length, new.clip_description = prepared.seconds, "A guitar"
    return new


@pytest.fixture
def quiz(owner):
    return with_everything(owner)


def with_everything(owner):
    new_quiz(owner, title="Friday “night”")
    quiz, tunes = Quiz.objects.get(), ("Help", "Yesterday")
    details = {"clue1": "One", "clue2": "Two", "explanation": "A\r\n  b", "source": "Me"}
    flag = {"picture": pictures.prepare(picture().read()), "picture_alt": "A flag"}
    questions = [
        question("1. Which?", kinds.Choice(("Bat", "Owl", "Both A and B"), 2), **details, **flag),
        question(r"\(x^2\)", kinds.Several(("a", "b", "c"), (0, 2)), is_formatted=True, value=9),
        question("Bond?", kinds.Typed(("007", "=1+1"), is_exact=True), section="Two", seconds=240),
        question("Essay", kinds.Typed(())),
        question("Size?", kinds.Number("1.234", "0.001", "m", closest_wins=True), section="Two"),
        question("Sort", kinds.Order(("z", "a", "m"))),
        question("Pair", kinds.Match(("cow", "ox", "hen"), ("calf", "chick", "foal"), (0, 0, 1))),
        question("Fun?", kinds.Poll(("No", "Yes"))),
        question("Watch", kinds.Slide(), clip_files.mp4(), clip_start=1.5, clip_end=4),
        question("Tune?", kinds.Choice(tunes, 0), clip_files.mp3()),
        question("Tune?", kinds.Choice(tunes, 1), clip_files.flac()),
        question("Tune?", kinds.Choice(tunes, 1), clip_files.opus()),
        question("Tune?", kinds.Choice(tunes, 1), clip_files.wav()),
    ]
    editing.add(quiz, questions, timezone.now())
    return quiz


def contents(quiz):
    rows = list(quiz.questions.values())
    for row, each in zip(rows, quiz.questions.all(), strict=True):
        row |= {"id": 0, "quiz_id": 0, "picture_bytes": bool(each.picture_bytes)}
        row["picture"] = each.picture.name and Image.open(each.picture).size
        row["clip"] = each.clip.name and (each.clip.name[-4:], each.clip.read())
    return rows


def exported(owner, quiz):
    return b"".join(owner.get(f"/quizzes/{quiz.key}/export.zip").streaming_content)


def preview(editor, data):
    return editor.follow("Import").press("Preview", file=SimpleUploadedFile("q.zip", data))


def zipped(index=VERSION_1, **files):
    file = io.BytesIO()
    files = {"3.webp": picture().read(), "3.wav": clip_files.wav()} | files
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(INDEX, json.dumps(index))
        for name, data in files.items():
            archive.writestr(f"triviasite-quiz/{name}", data)
    return file.getvalue()


def changed(**fields):
    return VERSION_1 | {"questions": [VERSION_1["questions"][0] | fields]}


def test_it_arrives_unchanged_through_the_pages(owner, stranger, quiz):
    assert stranger.get(f"/quizzes/{quiz.key}/export.zip").status_code == 404
    page = preview(new_quiz(stranger), exported(owner, quiz)).press("Import")
    assert "Imported 13, duplicates 0, skipped 0." in page
    copy = stranger.user.quizzes.get()
    assert (copy.title, contents(copy)) == (quiz.title, contents(quiz))


def test_it_arrives_unchanged_through_the_commands_and_only_once(quiz, stranger, tmp_path, capsys):
    path = tmp_path / "quiz.zip"
    call_command("export_questions", path, quiz=quiz.title, owner="Owner")
    for name in ("Stranger", "Stranger", "Owner"):
        call_command("import_questions", path, quiz=quiz.title, owner=name, strict=True)
    said = capsys.readouterr().out
    assert said.count("Imported 0, duplicates 13, skipped 0.") == 2
    assert "Differs" not in said
    assert contents(stranger.user.quizzes.get()) == contents(quiz)


def test_the_first_version_is_read_and_a_quiz_with_questions_keeps_its_title(owner):
    preview(new_quiz(owner, 1), zipped()).press("Import")
    _old, peru, gravity, tune = QuizQuestion.objects.all()
    assert (peru.choices, peru.correct, peru.seconds) == (["Quito", "Lima"], "Lima", 30)
    assert gravity.as_kind() == kinds.Number("9.81", "0.05", "m/s²", closest_wins=True)
    assert (tune.clip_start, tune.clip_end, tune.picture_alt) == (1, 2.5, "A sleeve")
    assert Quiz.objects.get().title == "Tonight"


def test_another_clip_under_the_same_words_waits_for_a_choice(owner):
    editor = preview(new_quiz(owner), zipped()).press("Import")
    page = preview(editor, zipped(**{"3.wav": clip_files.wav(20)}))
    assert "Choose what to do with question 3" in page.press("Import")
    page.press("Import", action_3="update")
    assert QuizQuestion.objects.last().clip_length == 20


def test_the_bank_takes_its_single_choices(db, tmp_path):
    (path := tmp_path / "old.zip").write_bytes(zipped())
    call_command("import_questions", path)
    assert [each.correct for each in Question.objects.all()] == ["Lima"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped(VERSION_1 | {"version": 2}), "from a newer release"),
        (zipped()[:-40], "file is damaged"),
        (zipped(VERSION_1 | {"questions": [1]}), "file is damaged"),
        (json.dumps(VERSION_1).encode(), "Zip its folder"),
        (zipped(changed(kind="riddle")), "no kind “riddle”"),
        (zipped(changed(seconds=1)), "Its “seconds” is missing or not valid"),
        (zipped(changed(correct=["Lima", "Cusco"])), "several right answers"),
        (zipped(changed(section="\0")), "NUL"),
        (zipped(changed(picture={"file": "../x"})), "Its file “../x” is missing"),
        (zipped(**{"3.wav": b"<script>"}), "Question 3:"),
        (zipped(**{"3.wav": clip_files.wav(1)}), "The clip is over by then"),
        (zipped(**{"3.wav": bytes(21 * 2**20)}), "unpacks to over 20 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_is_named(owner, data, cause):
    assert cause in preview(new_quiz(owner), data)


def test_its_files_count_towards_the_allowance(owner, monkeypatch):
    monkeypatch.setattr(rules, "MAX_PICTURE_MEGABYTES", 0)
    assert "MB of pictures and clips" in preview(new_quiz(owner), zipped()).press("Import")
    assert (Quiz.objects.get().title, QuizQuestion.objects.count()) == ("Tonight", 0)


def test_one_file_counts_each_time_that_it_is_used(owner, monkeypatch, tmp_path):
    monkeypatch.setattr(reader, "MAX_MEDIA_BYTES", 5 * len(clip_files.wav()))
    (path := tmp_path / "q.zip").write_bytes(
        zipped(VERSION_1 | {"questions": VERSION_1["questions"] * 6})
    )
    with pytest.raises(CommandError, match="pictures and clips come to over"):
        call_command("import_questions", path, quiz="Q", owner="Owner")


def test_one_too_big_for_the_page_says_so_and_the_command_takes_it(
    owner, stranger, quiz, monkeypatch, tmp_path
):
    assert "Import page takes" not in owner.get(quiz.get_absolute_url()).text
    monkeypatch.setattr(decoding, "MAX_BYTES", 10_000)
    assert "Import page takes 50 MB" in owner.get(quiz.get_absolute_url()).text
    (path := tmp_path / "q.zip").write_bytes(exported(owner, quiz))
    assert "The file is over 50 MB" in preview(new_quiz(stranger), path.read_bytes())
    call_command("import_questions", path, quiz="Tonight", owner="Stranger")
    assert stranger.user.quizzes.get().questions.count() == 13


def test_a_lost_file_is_named(owner, quiz):
    quiz.questions.last().clip.delete(save=False)
    exported(owner, quiz)
    assert "clip of question 13 is lost" in owner.get(quiz.get_absolute_url()).text
