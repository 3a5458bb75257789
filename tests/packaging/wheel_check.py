"""Builds the wheel, installs it outside the checkout and plays a game on it.

Run it with `python -m tests.packaging.wheel_check`.
It downloads packages, so pytest does not collect it.
"""

import re
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

import httpx

from tests.support.serving import ROOT, play_a_game, serve, wait_for


def install_wheel(folder):
    # By way of the source distribution, which so is checked too.
    build = [sys.executable, "-m", "build", "--outdir", folder / "dist", ROOT]
    subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
    (wheel,) = (folder / "dist").glob("*.whl")
    venv.create(folder / "venv", with_pip=True)
    pip = [folder / "venv/bin/pip", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "install", "--constraint", ROOT / "constraints.txt", wheel], check=True)
    return folder / "venv/bin/triviasite"


def preview(client, text):
    form = client.get("/questions/new/").text
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', form)[1]
    data = {"text": text, "csrfmiddlewaretoken": token}
    return client.post("/questions/preview/", data=data).text


def check(program):
    with (
        serve(program=[program], DATABASE_URL="") as site,
        httpx.Client(base_url=site.url, follow_redirects=True, timeout=30) as client,
    ):
        assets = re.findall(r'"(/static/[^"#]+)', play_a_game(client).text)
        assert assets
        for asset in assets:
            client.get(asset).raise_for_status()
        (styles,) = (asset for asset in assets if "/formatted." in asset)
        font = re.search(r"fonts/[\w.-]+", client.get(styles).text)[0]
        client.get(f"/static/{font}").raise_for_status()
        assert "<mfrac>" in preview(client, r"\(\frac12\)")
        assert "Anmelden" in client.get("/", headers={"Accept-Language": "de"}).text
        wait_for(lambda: "The average share" in client.get("/").text, "the task cluster")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        check(install_wheel(Path(name)))
    sys.stdout.write("A game was played on the installed wheel.\n")
