"""Runs npm's `oidc-provider`, and installs it on first use."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

FOLDER = Path(__file__).parent
CLIENT_ID, CLIENT_SECRET = "quiz", "s3cret+/%"


@contextmanager
def running(redirect_uri):
    """Yields the issuer."""
    if not (shutil.which("node") and shutil.which("npm")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("node or npm is not on PATH.")
    _install()
    command = ["node", "server.js", redirect_uri]
    with subprocess.Popen(command, cwd=FOLDER, stdout=subprocess.PIPE, text=True) as process:
        try:
            ready = next((line for line in process.stdout if line.startswith("Listening")), None)
            assert ready, "The provider did not start."
            yield ready.split()[-1]
        finally:
            process.kill()


def _install():
    stamp = FOLDER / "node_modules" / ".package-lock.json"
    if not stamp.exists() or stamp.stat().st_mtime < (FOLDER / "package-lock.json").stat().st_mtime:
        options = ["--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
        subprocess.run(["npm", "ci", *options], cwd=FOLDER, check=True)
