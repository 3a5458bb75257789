"""What the preview of an import tells a player, in whatever language."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.formats.sheet_files import xlsx
from tests.support.question_files import SUMS, SUMS_WITH_A_TYPO, moodle_xml
from tests.views.quizzes.making import new_quiz
from trivia import formats, rules
from trivia.formats.sheets.layout.columns import ROLES
from trivia.models import QuizQuestion

HEADER = ["Question", "A", "B", "Answer", "Difficulty"]
WORKBOOK = xlsx(
    hidden="Old",
    Maps=[HEADER, ["Peru?", "Quito", "Lima", "B", "spicy"], ["Mali?", "Gao", "Bamako", "F"]],
    Old=[HEADER],
)


def preview(owner, content):
    data = content.encode() if isinstance(content, str) else content
    return new_quiz(owner).follow("Import").press("Preview", file=SimpleUploadedFile("q", data))


def test_a_close_call_is_warned_of_first_and_can_be_put_right(owner):
    page = preview(owner, SUMS_WITH_A_TYPO)
    assert re.search(
        r"Check before you import .*not row 5.*“The right choice's text”\. 4 questions", page.text
    )
    assert 'class="import-corrections" open' in page.html
    page = page.press("Update preview", answer_is="text")
    assert "Check before you import" not in page
    page.press("Import")
    assert list(QuizQuestion.objects.values_list("correct", flat=True)) == ["2", "3", "1"]


def test_questions_with_unreadable_characters_are_named_up_to_a_limit(owner):
    page = preview(owner, b"#Q Caf\xe9?\n^ a\nA a\nB b\n" * 102)
    assert "OpenTriviaQA, UTF-8" in page
    assert "At line 397 (“Caf�?”), “�” stands for a character that could not be read." in page
    assert "and 2 more" in page
    assert "At line 401" not in page


def test_a_column_of_any_role_is_described(owner):
    page = preview(owner, "Question,A,B,Answer,More\nPeru?,Quito,Lima,B,x\n")
    for role in ROLES.keys() - {"question", "answer", "choice"}:
        described = page.press("Update preview", column_4=role)
        assert f"{role.replace('_', ' ')}: E “More”" in described


@pytest.fixture(scope="module")
def catalogue(tmp_path_factory):
    """Every message that xgettext finds in the formats and rules, translated to itself in «»."""
    if not (shutil.which("xgettext") and shutil.which("msgfmt")):
        pytest.skip("GNU gettext is not installed.")
    sources = sorted(
        path for package in (formats, rules) for path in Path(package.__file__).parent.rglob("*.py")
    )
    # The keyword is one of those that makemessages gives it.
    extract = ["xgettext", "--keyword=gettext_noop", "--from-code=UTF-8", "--no-wrap", "-o-"]
    found = subprocess.check_output([*extract, *sources], encoding="utf-8")
    entries = ['msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n']
    entries += [
        f'msgid "{text}"\nmsgstr "«{text}»"\n' for text in re.findall('msgid "(.+)"', found)
    ]
    locale = tmp_path_factory.mktemp("locale")
    compiled = locale / "eo" / "LC_MESSAGES" / "django.mo"
    compiled.parent.mkdir(parents=True)
    subprocess.run(["msgfmt", "-o", compiled, "-"], input="\n".join(entries).encode(), check=True)
    return locale


@pytest.fixture
def translated(settings, catalogue):
    settings.LOCALE_PATHS, settings.LANGUAGE_CODE = [catalogue], "eo"


@pytest.mark.usefixtures("translated")
@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (
            WORKBOOK,
            [
                "«The worksheet “Old” is hidden, and left out.»",
                "«Maps: «The header is row 1. The columns are «question: A “Question”»; «choice: ",
                "«The right answer is given by its letter.»",
                "««Difficulty»: the default is used for cells such as “spicy” in «row 2 of Maps».»",
                "«row 3 of Maps»: «The answer “F” is not the letter of a choice.»",
                "Quito Lima «row 2 of Maps»",
            ],
        ),
        (SUMS_WITH_A_TYPO, ["«Cells are separated by commas.»", "right. In «row 2», “2” is"]),
        (SUMS, ["«The answer column fits", "or “Its number: 1, 2, 3”.»"]),
        ("Maps\n\nPeru?\nA. Lima\nB. Quito\nANSWER: A", ["«The text above «line 3» was taken"]),
        (
            "Caf�? {T}\n\nWhy? {~a ~b}",
            ["«At «line 1» (“Caf�?”), “�”", "«line 3»: «No choice is"],
        ),
        ('[{"question": "Peru?", "correct_answer": ""}]', ["«question 1»: «The right answer"]),
        (b"%PDF-1.7", ["«This is a PDF."]),
    ],
    ids=["workbook", "warning", "undecided", "aiken", "gift", "json", "refusal"],
)
def test_what_the_readers_say_is_translated(owner, content, expected):
    page = preview(owner, content)
    assert [text for text in expected if text not in page] == [], page


@pytest.mark.usefixtures("translated")
def test_a_refusal_on_confirming_gives_its_place_translated(owner):
    page = preview(owner, moodle_xml(b"no picture")).press("Import")
    assert "«line 1»: That file is not a picture" in page
