import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.releases import RELEASES, figures
from tests.support.playing import get
from tests.tour.touring import go, press, submit


# Release 0.1.0 wrote no whole-quiz files.
@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda release: release.name)
def test_a_releases_whole_quiz_file_imports_with_nothing_lost(owner, release):
    exported = (release / "quiz.zip").read_bytes()
    editor = submit(get(owner, "/quizzes/"), title="Quiz 2")
    preview = submit(go(editor, "import/"), file=SimpleUploadedFile("quiz.zip", exported))
    press(preview, "step", "confirm")

    recorded = figures.whole_quiz(exported)
    found = figures.whole_quiz(owner.get(f"{editor.url}export.zip").getvalue())
    assert figures.as_recorded(found, recorded) == recorded
