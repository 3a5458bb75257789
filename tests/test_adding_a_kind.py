"""Follows docs/developers/adding-a-kind.md in a copy of the project, and plays the result."""

import re

import httpx
import pytest

from tests.support.project_copy import copy_project, replace_in, write_files_of
from tests.support.serving import ROOT, serve, submit

pytestmark = pytest.mark.slow


def follow_the_manual(project):
    write_files_of(ROOT / "docs" / "developers" / "adding-a-kind.md", project)
    listing = project / "trivia/rules/kinds/__init__.py"
    replace_in(listing, "\nKINDS", "from trivia.rules.kinds.anagram import Anagram\n\nKINDS")
    replace_in(listing, "for kind in (", "for kind in (Anagram, ")


def test_the_manuals_steps_give_a_whole_kind(tmp_path):
    project = tmp_path / "project"
    program = copy_project(project)
    follow_the_manual(project)

    with (
        serve(None, "--no-tasks", program=program) as site,
        httpx.Client(base_url=site.url, follow_redirects=True) as owner,
        httpx.Client(base_url=site.url, follow_redirects=True) as pupil,
    ):
        account = {"username": "Setter", "password1": "a long pass 1", "password2": "a long pass 1"}
        submit(owner, owner.get("/accounts/signup/"), "/accounts/signup/", **account)
        editor = submit(owner, owner.get("/quizzes/"), "/quizzes/", title="Words")
        quiz = editor.url.path
        question = {"kind": "anagram", "text": "A fruit", "anagram-correct": "two words"}
        assert "one word of 3 to 20 letters" in submit(owner, editor, quiz, **question).text
        submit(owner, editor, quiz, **question | {"anagram-correct": "lemon"})

        assert re.search(r"A fruit,LEMON,.*anagram", owner.get(f"{quiz}export.csv").text)
        assert re.search(r"<p>(?:[LEMON] ){4}[LEMON]</p>", owner.get(f"{quiz}print/").text)
        assert "LEMON" in owner.get(f"{quiz}print/?sheet=key-b").text

        manage = submit(owner, owner.get(f"{quiz}assign/"), f"{quiz}assign/")
        link = manage.url.path.removesuffix("manage/")
        asked = submit(pupil, pupil.get(link), link, nickname="Ann")
        letters = re.search(r">((?:[A-Z] ){4}[A-Z])<", asked.text)[1].replace(" ", "")
        assert sorted(letters) == sorted("LEMON")
        assert letters != "LEMON"
        answer = re.search(r'action="([^"]*answer[^"]*)"', asked.text)[1]
        assert "Wrong" in submit(pupil, asked, answer, text="melon", round="1").text

        report = re.search(r'href="(/results/[^/"]+/)"', owner.get(manage.url).text)[1]
        marking = owner.get(f"{report}mark/1/")
        digest = re.search(r'name="digest" value="(\w+)"', marking.text)[1]
        submit(owner, marking, marking.url.path, digest=digest, is_accepted="yes")
        assert "1,Ann,5,1,MELON" in owner.get(f"{report}report.csv").text
