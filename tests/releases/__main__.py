"""Records the version in pyproject.toml: what it offers, a backup, a data folder and an export."""

import argparse
import json
import os
import sys
import tomllib
from datetime import datetime
from importlib import import_module

import django
import time_machine
from django.core.management import call_command
from django.test.utils import setup_test_environment

from tests.releases import FOLDER, data_folder


def main():
    parser = argparse.ArgumentParser("python -m tests.releases", description=__doc__)
    parser.add_argument("--again", action="store_true", help="Replace an unpublished record.")
    again = parser.parse_args().again
    project = tomllib.loads((FOLDER.parents[1] / "pyproject.toml").read_text(encoding="utf-8"))
    folder = FOLDER / project["project"]["version"]
    if folder.exists() and not again:
        sys.exit(f"{folder.name} is recorded. Raise the version or, if unpublished, add --again.")

    # Never a real site's data: these settings make a throwaway folder, and SQLite lives in it.
    os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings", DATABASE_URL="", REDIS_URL="")
    django.setup()
    setup_test_environment()
    call_command("migrate", verbosity=0)
    lines = sorted(import_module("tests.releases.surface").current())
    sample_site = import_module("tests.releases.sample_site")
    notes = sample_site.fill()
    if empty := sample_site.empty_models():
        sys.exit(f"Nothing is recorded: the sample site has no row of {', '.join(empty)}.")

    folder.mkdir(exist_ok=True)
    # The folder comes first, because a backup notes its own path in the database.
    data_folder.pack(folder / "data.zip")
    call_command("backup", str(folder / "backup.zip"))
    with time_machine.travel(datetime.fromisoformat(notes["now"]), tick=False):
        seen = data_folder.seen_by(notes)
        host = import_module("tests.releases.figures").browser_with(notes["cookies"]["Host 1"])
        export = host.get(f"/quizzes/{notes['full_quiz']}/export.zip").getvalue()
    (folder / "quiz.zip").write_bytes(export)
    # A report's page may be reworded, and its download has the same figures.
    for report in seen["reports"].values():
        del report["page"]
    _write(folder / "data.json", notes | {"figures": seen})
    # A backup holds no sessions, so only accounts can come back after a restore.
    del seen["history"]["Guest"], seen["screens"], seen["picture"], notes["cookies"]
    _write(folder / "backup.json", notes | {"figures": seen})
    _write(folder / "python.json", import_module("tests.releases.offered").current())
    (folder / "surface.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")
    sys.stdout.write(f"Recorded {len(lines)} promises in {folder}.\n")


def _write(path, value):
    path.write_text(json.dumps(value, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
