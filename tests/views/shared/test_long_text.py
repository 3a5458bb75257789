"""Text that is too long is refused and kept. With `maxlength`, a browser would cut it unseen."""

import pytest
from django.conf import settings

from tests.support.playing import get, post
from trivia.rules import stop


@pytest.mark.parametrize(
    ("url", "name"),
    [
        ("/quizzes/", "title"),
        ("/questions/new/", "question"),
        ("/admin/trivia/question/add/", "text"),
        ("/admin/trivia/category/add/", "name"),
    ],
)
def test_it_is_refused_by_name_and_kept(staff, url, name):
    form = get(staff, url)
    assert name in form.fields
    assert "maxlength" not in form.html
    refused = post(staff, url, **form.fields | {name: "x" * 1001})
    assert "characters (it has 1001)" in refused
    assert refused.fields[name] == "x" * 1001


def test_no_template_sets_a_length_of_its_own():
    templates = list(settings.TEMPLATES[0]["DIRS"][0].rglob("*.html"))
    assert templates
    assert [path.name for path in templates if "maxlength" in path.read_text("utf-8")] == []


def test_a_stop_word_is_never_refused_so_it_shows_where_it_was_cut():
    assert stop.tidy("x" * 100) == "x" * 100
    assert stop.tidy("x" * 101) == "x" * 99 + "…"
