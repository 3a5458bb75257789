"""Visits every page of a temporary site, and reports faults of layout, access and wording."""

import argparse
import logging
import os
import sys
from contextlib import nullcontext
from importlib import import_module
from pathlib import Path

import django
from django.conf import settings
from django.core.management import call_command
from django.test.utils import setup_test_environment

CHAPTERS = ("solo", "quizzes", "groups", "rooms", "party", "accounts", "admin")


def options():
    parser = argparse.ArgumentParser(prog="scripts/tour", description=__doc__)
    codes = [code for code, _name in settings.LANGUAGES]
    parser.add_argument("--language", default="en", choices=codes)
    parser.add_argument("--out", required=True, type=Path, help="The folder to write to.")
    parser.add_argument("--only", nargs="+", default=CHAPTERS, choices=CHAPTERS)
    parser.add_argument("--text-only", action="store_true", help="Start no browser.")
    parser.add_argument("--quick", action="store_true", help="Only a light phone, and no axe.")
    return parser.parse_args()


def main():
    # These settings use a throwaway data folder, and the tour must never fill a real database.
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    for name in ("DATABASE_URL", "REDIS_URL"):
        os.environ.pop(name, None)
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright leaves its event loop running.
    chosen = options()
    django.setup()
    setup_test_environment()
    logging.disable(logging.ERROR)  # The tour asks for error pages on purpose.
    call_command("migrate", verbosity=0)
    call_command("createcachetable", verbosity=0)

    from tests.tour import camera, content, touring  # noqa: PLC0415 - they import models

    content.add()
    with nullcontext() if chosen.text_only else camera.opened(chosen) as lens:
        tour = touring.Tour(chosen, lens)
        for name in chosen.only:
            tour.run(name, import_module(f"tests.tour.chapters.{name}").visit)
    return tour.finish(is_whole=set(chosen.only) == set(CHAPTERS))


sys.exit(main())
