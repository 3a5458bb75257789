"""Finding the source's messages, and checking a catalogue against them."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import polib

from triviasite.config.languages import CATALOGUE, SOURCES

ROOT = SOURCES.parents[1]
PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[-#0+]*\d*(?:\.\d+)?[sdif]|\{\w*\}")
TAG = re.compile(r"</?[a-z][^>]*>")


def path_of(locale):
    return SOURCES / locale / CATALOGUE


def extract():
    """Every message that is marked for translation, as Django's `makemessages` finds them."""
    with tempfile.TemporaryDirectory() as name:
        # It writes beside each template, so it works on a copy.
        folder, left_out = Path(name), shutil.ignore_patterns("locale", "migrations", "__pycache__")
        for part in ("trivia", "triviasite", "templates"):
            shutil.copytree(ROOT / part, folder / part, ignore=left_out)
        (folder / "locale").mkdir()
        command = ["django", "makemessages", "--locale=en", "--add-location=file", "--no-wrap"]
        environment = {k: v for k, v in os.environ.items() if k != "DJANGO_SETTINGS_MODULE"}
        options = {"cwd": folder, "env": environment, "stdout": subprocess.DEVNULL}
        subprocess.run([sys.executable, "-m", *command], check=True, **options)
        return polib.pofile(str(folder / "locale" / "en" / CATALOGUE))


def problems(path, messages):
    """Yield a line for each message that is missing, left over or broken."""
    catalogue = polib.pofile(str(path))
    found = {_key(entry): entry for entry in catalogue if not entry.obsolete}
    wanted = {_key(entry) for entry in messages}
    for key in sorted(wanted - found.keys()):
        yield f"missing: {key[1]!r}"
    for key, entry in found.items():
        if key not in wanted:
            yield f"no longer in the source: {entry.msgid!r}"
        elif not entry.translated() or len(entry.msgstr_plural) not in {0, plural_forms(catalogue)}:
            yield f"not translated: {entry.msgid!r}"
        elif problem := _difference(entry):
            yield f"{problem}: {entry.msgid!r}"


def plural_forms(catalogue):
    return int(re.search(r"nplurals=(\d+)", catalogue.metadata["Plural-Forms"])[1])


def _key(entry):
    return entry.msgctxt or "", entry.msgid, entry.msgid_plural


def _difference(entry):
    english = entry.msgid_plural or entry.msgid
    forms = list(entry.msgstr_plural.values()) or [entry.msgstr]
    placeholders = _placeholders(english)
    for form in forms:
        if Counter(TAG.findall(form)) != Counter(TAG.findall(english)):
            return "other HTML tags"
        if _has_lone_percent(form) and not _has_lone_percent(english):
            return "a lone %"
        # A form for "one" or "two" may leave its number out, if that has a name.
        left_out = placeholders - _placeholders(form)
        may_omit = len(forms) > 1 and len(left_out) == 1 and "#" not in next(iter(left_out))
        if _placeholders(form) - placeholders or (left_out and not may_omit):
            return "other placeholders"
    return "" if placeholders in map(_placeholders, forms) else "other placeholders"


def _placeholders(text):
    """One without a name is known by its position."""
    found = enumerate(PLACEHOLDER.findall(text.replace("%%", "")))
    return {each if each.startswith(("%(", "{")) else f"{each}#{at}" for at, each in found}


def _has_lone_percent(text):
    return "%" in PLACEHOLDER.sub("", text.replace("%%", ""))
