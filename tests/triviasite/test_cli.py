import re
import socket
import tomllib

import pytest

from tests.runner import ROOT
from tests.support.serving import manage

pytestmark = pytest.mark.slow


def refusal(result):
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    return line


@pytest.mark.parametrize("command", ["serve", "migrate", "runserver"])
def test_a_bad_setting_stops_any_command_with_one_line(tmp_path, command):
    assert refusal(manage(tmp_path, command, TRIVIA_SIGNUP="ajar")).startswith("TRIVIA_SIGNUP: ")


def test_an_unwritable_data_folder_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    line = refusal(manage(tmp_path / "file" / "data", "serve", "--port=0"))
    assert line.startswith("TRIVIA_DATA_DIR: cannot write")


def test_a_damaged_database_file_gets_one_line(tmp_path):
    (tmp_path / "db.sqlite3").write_text("This is not a database. " * 100)
    line = refusal(manage(tmp_path, "serve", "--port=0"))
    assert line.startswith("TRIVIA_DATA_DIR: cannot use the database")


def test_an_unreachable_database_gets_one_line(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"postgres://me:hunter2@127.0.0.1:{closed.getsockname()[1]}/quiz"
        line = refusal(manage(tmp_path, "serve", "--port=0", DATABASE_URL=url))
    assert line.startswith("DATABASE_URL: cannot use the database")
    assert "hunter2" not in line


def test_the_deployment_check_is_clean_with_an_https_address(tmp_path):
    site = {"TRIVIA_SITE_URL": "https://quiz.example.org", "TRIVIA_PROXY_COUNT": "1"}
    result = manage(tmp_path, "check", "--deploy", "--fail-level=WARNING", **site)
    assert result.returncode == 0, result.stderr


def test_the_checks_pass_in_debug_mode(tmp_path):
    result = manage(tmp_path, "check", "--fail-level=WARNING", TRIVIA_DEBUG="on")
    assert result.returncode == 0, result.stderr


def test_the_test_command_runs_pytest(tmp_path):
    result = manage(tmp_path, "test", "tests.rules.test_claims")
    assert result.returncode == 0, result.stdout
    assert re.search(r"\b\d+ passed", result.stdout)


def test_a_command_before_the_first_start_says_what_to_run(tmp_path):
    assert "Run `serve` or `migrate` first" in refusal(manage(tmp_path, "create_token", "Ann"))


def test_the_version_is_the_sites_own(tmp_path):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert manage(tmp_path, "--version").stdout.startswith(f"Triviasite {version}, ")
