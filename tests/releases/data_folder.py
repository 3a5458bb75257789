"""A release's data folder, with the cookies of the browsers that were using it.

`python -m tests.releases.data_folder NOTES` upgrades the folder in TRIVIA_DATA_DIR as `serve` does,
and prints what those browsers then see. It is a process of its own, because settings are read once.
"""

import json
import os
import sys
from datetime import datetime
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

import django
import time_machine
from django.conf import settings
from django.db import connection
from django.test.utils import setup_test_environment


def pack(path):
    with TemporaryDirectory() as scratch, ZipFile(path, "w", ZIP_DEFLATED) as archive:
        with connection.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [f"{scratch}/db.sqlite3"])
        archive.write(f"{scratch}/db.sqlite3", "db.sqlite3")
        for file in (settings.DATA_DIR / "secret_key", *settings.MEDIA_ROOT.rglob("*")):
            archive.write(file, file.relative_to(settings.DATA_DIR))


def seen_by(notes):
    """What the browsers see, with nothing but their cookies."""
    figures = import_module("tests.releases.figures")
    browsers = {name: figures.browser_with(each) for name, each in notes["cookies"].items()}
    players = {name: browsers[name] for name in notes["players"]}
    return figures.read(players, notes) | {
        "screens": {
            name: figures.on_screen(browsers[name], url) for name, url in notes["screens"].items()
        },
        "picture": browsers["Host 1"].get(notes["picture"]).status_code,
    }


def main():
    notes = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    os.environ["DJANGO_SETTINGS_MODULE"] = "triviasite.settings"
    django.setup()
    setup_test_environment()
    # The sessions would have expired by today.
    with time_machine.travel(datetime.fromisoformat(notes["now"]), tick=False):
        import_module("trivia.management.commands.serve").prepare_site("http://testserver")
        json.dump(seen_by(notes), sys.stdout)


if __name__ == "__main__":
    main()
