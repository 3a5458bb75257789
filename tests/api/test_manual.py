import json
import re
import subprocess

import httpx
import pytest

from tests.api.test_conventions import MANUAL
from tests.support.serving import PATIENCE_SECONDS, serve

pytestmark = pytest.mark.slow


def test_the_manuals_commands_play_a_whole_game():
    script = "".join(re.findall(r"```sh\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL))
    with serve(prepared=True) as site:
        script, addresses = re.subn(r"http://localhost:8000", site.url, script)
        assert addresses == 1
        played = subprocess.run(
            ["sh", "-eu", "-c", script],
            capture_output=True,
            text=True,
            timeout=PATIENCE_SECONDS,
            check=False,
        )
        assert (played.returncode, played.stderr) == (0, ""), played.stdout
        (summary,) = httpx.get(f"{site.url}/api/trivia/v1/user/Ann/summary").json()["items"]
    assert summary["num_correct"] + summary["num_incorrect"] == summary["clues_used"] == 3
    assert "Game over" in played.stdout
    assert json.loads(played.stdout.splitlines()[-1]).items() <= summary.items()
