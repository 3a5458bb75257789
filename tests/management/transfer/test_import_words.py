from io import BytesIO, StringIO, TextIOWrapper

import pytest
from django.core.management import CommandError, call_command

from trivia.models import HangmanWord, ValidAnswer, WordCategory
from trivia.services.hangman import words as hangman_words
from trivia.services.stop import playable


@pytest.fixture
def run(db, tmp_path):
    def run(content, *options, category="Animal"):
        path, out = tmp_path / "words", StringIO()
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        call_command("import_words", path, "--category", category, *options, stdout=out)
        return out.getvalue()

    return run


def listed():
    return dict(ValidAnswer.objects.values_list("text", "main_key"))


def test_importing_twice_adds_nothing(run):
    data = "Word\r\n\r\nÉmu\r\n*Puma|Cougar\r\nemu\r\n".encode("utf-16")
    first = run(data)
    assert "Encoding: UTF-16." in first
    assert first.endswith("Imported 2, duplicates 1, skipped 0.\n")
    assert run(data, category="animals").endswith("Imported 0, duplicates 3, skipped 0.\n")
    assert listed() == {"Ému": "emu", "Puma": "puma", "Cougar": "puma"}
    assert playable.letters() == ["c", "e", "p"]


def test_a_plural_is_no_new_answer(run):
    assert "Imported 2, duplicates 1" in run("Cats\nCat\nWolves")
    assert "Imported 2, duplicates 1" in run("cats\nCats|Moggy\nWolf")
    assert listed() == {"Cat": "cat", "Moggy": "cat", "Wolves": "wolves", "Wolf": "wolves"}


@pytest.mark.parametrize("options", [(), ("--hangman",)])
def test_bad_lines_are_named_and_the_rest_go_in(run, options):
    report = run(f"Cat\n{'x' * 10_000}\nD\0g\n???\nEmu", *options)
    assert "Line 2, “xxx" in report
    assert "can have at most" in report
    assert "Line 3, “D\ufffdg”: A word cannot contain control" in report
    assert "Line 4, “???”: A word needs at least one letter" in report
    assert report.endswith("Imported 2, duplicates 0, skipped 3.\n")
    assert len(report) < 1000


def test_hangman_words_join_their_category(run):
    run("cat", "--hangman", category="Pets")
    data = "Nr;Tier\n1;CAT\n2;Möwe".encode("cp850")
    options = ("--difficulty", "hard", "--column", "tier", "--encoding", "cp850")
    assert "Imported 1, duplicates 1" in run(data, "--hangman", *options, category="pets")
    assert HangmanWord.objects.get(difficulty="hard").text == "Möwe"
    assert set(hangman_words.buckets()) == {("Pets", "normal", ""), ("Pets", "hard", "")}


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("", (), "empty"),
        (b"\x89PNG\r\n", (), "not a text file"),
        ('"Sea\nlion"', (), "No word"),
        ("cat, dog, emu", (), "No word"),
        ("Cat", ("--difficulty", "easy"), "add --hangman"),
        ("Cat", ("--category", " "), "name needs"),
        ("Cat", ("--category", "x" * 500), "at most"),
    ],
)
def test_a_refused_file_leaves_nothing(run, content, options, message):
    with pytest.raises(CommandError, match=message):
        run(content, *options)
    assert not WordCategory.objects.exists()


def test_the_report_suits_an_ascii_terminal(db, tmp_path):
    path, out = tmp_path / "words", TextIOWrapper(BytesIO(), "ascii", write_through=True)
    path.write_text("Brie")
    call_command("import_words", path, category="Käse", stdout=out)
    assert rb"K\xe4se" in out.buffer.getvalue()


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"Cannot read .*nowhere"):
        call_command("import_words", tmp_path / "nowhere", category="Animal")
