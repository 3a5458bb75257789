"""Follows docs/developers/adding-a-game.md in a copy of the project, and plays the result."""

import re
import shutil

import httpx
import pytest

from tests.support.project_copy import copy_project, replace_in, write_files_of
from tests.support.serving import ROOT, launch, serve, submit

pytestmark = pytest.mark.slow


def follow_the_manual(project):
    page = ROOT / "docs" / "developers" / "adding-a-game.md"
    entry = re.search(r"```python\n(COIN = .*?)```", page.read_text("utf-8"), re.DOTALL)[1]
    replace_in(project / "trivia/games.py", "\nGAMES = ", f"\n{entry}\nGAMES = ")
    replace_in(project / "trivia/games.py", "(CLUES, TIMED,", "(CLUES, COIN, TIMED,")
    write_files_of(page, project)
    (project / "trivia/services/coin/__init__.py").touch()
    with (project / "trivia/models/__init__.py").open("a") as models:
        models.write("from trivia.models.coin import CoinGame\n")
    shutil.copy(project / "static/icons/logo.svg", project / "static/icons/coin.svg")


def test_the_manuals_steps_give_a_whole_game(tmp_path):
    project = tmp_path / "project"
    program = copy_project(project)
    follow_the_manual(project)
    with launch([*program, "makemigrations"], tmp_path / "scratch") as command:
        assert command.process.wait() == 0, command.output

    with (
        serve(None, "--no-tasks", program=program) as site,
        httpx.Client(base_url=site.url, follow_redirects=True) as client,
    ):
        assert "Call the toss." in client.get("/").text
        game = submit(client, client.get("/coin/"), "/coin/")
        assert game.url.path in client.get("/").text
        assert "It was" in submit(client, game, f"{game.url.path}call/", side="heads").text
        assert game.url.path in client.get("/history/").text

        account = {"username": "Caller", "password1": "a long pass 1", "password2": "a long pass 1"}
        submit(client, client.get("/accounts/signup/"), "/accounts/signup/", **account)
        assert "Caller" in client.get("/leaderboards/coin/").text
        assert client.get("/accounts/data/").json()["games"][0]["kind"] == "coin"
