import json
import subprocess
import sys
from zipfile import ZipFile

import pytest

from tests.releases import RELEASES, figures
from tests.support.serving import PATIENCE_SECONDS, ROOT, environment

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_releases_data_folder_is_upgraded_in_place_and_stays_signed_in(release, tmp_path):
    with ZipFile(release / "data.zip") as archive:
        archive.extractall(tmp_path)
    done = subprocess.run(
        [sys.executable, "-m", "tests.releases.data_folder", release / "data.json"],
        cwd=ROOT,
        env=environment(tmp_path),
        capture_output=True,
        text=True,
        timeout=PATIENCE_SECONDS,
        check=False,
    )
    assert done.returncode == 0, done.stderr

    recorded = json.loads((release / "data.json").read_text(encoding="utf-8"))["figures"]
    assert figures.as_recorded(json.loads(done.stdout), recorded) == recorded
    # Only a browser that is signed in gets these.
    assert set(recorded["data"]) >= {"Host 1", "Player 1", "Player 2"}
    assert recorded["history"]["Guest"]
