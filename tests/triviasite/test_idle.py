"""What a site loads before anyone has used it."""

import subprocess

import pytest

from tests.support.serving import MANAGE, environment

LARGE_LIBRARIES = {
    *("PIL", "chardet", "fsrs", "latex2mathml", "markdown_it"),
    *("nh3", "ninja", "openpyxl", "pydantic", "rapidfuzz", "trivia.formats.reading"),
}


@pytest.mark.slow
def test_large_libraries_are_loaded_on_first_use(tmp_path):
    code = (
        "import sys; from trivia.management.commands import serve;"
        "serve.web.load_application(); print(*sys.modules)"
    )
    output = subprocess.check_output([*MANAGE, "shell", "-c", code], env=environment(tmp_path))
    loaded = set(output.decode().split())
    assert "trivia.views.quizzes.importing" in loaded
    assert not loaded & LARGE_LIBRARIES
