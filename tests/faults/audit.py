"""Reads a site's database, from a process that has that site's settings."""

import json
import subprocess
import sys
from importlib import import_module

import django

from tests.support.serving import ROOT, environment


def call(function, data_dir, variables):
    """The result of `function`, such as "stored.crib", on that site."""
    done = subprocess.run(
        [sys.executable, "-m", "tests.faults.audit", function],
        env=environment(data_dir, DJANGO_SETTINGS_MODULE="triviasite.settings", **variables),
        cwd=ROOT,
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def everything():
    from tests.faults import stored, totals  # noqa: PLC0415 - they need Django set up

    return {
        "facts": list(stored.facts()),
        "people": stored.people(),
        "unfinished": stored.unfinished(),
        "violations": totals.violations(),
    }


if __name__ == "__main__":
    django.setup()
    module, name = sys.argv[1].split(".")
    json.dump(getattr(import_module(f"tests.faults.{module}"), name)(), sys.stdout)
