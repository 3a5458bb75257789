"""Compiling the catalogues at the start."""

import gettext
import os

import pytest

from triviasite.config import languages
from triviasite.config.readers import SettingError

HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\n'


@pytest.fixture
def translate(tmp_path, monkeypatch):
    monkeypatch.setattr(languages, "SOURCES", tmp_path / "sources")
    monkeypatch.setenv("PATH", "")  # No gettext program can be found.

    def translate(word, at):
        path = languages.SOURCES / "it" / languages.CATALOGUE
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f'{HEADER}msgid "Clue"\nmsgstr "{word}"\n', encoding="utf-8")
        os.utime(path, (at, at))

    return translate


def compiled(folder):
    with (languages.compile_into(folder) / "it/LC_MESSAGES/django.mo").open("rb") as file:
        return gettext.GNUTranslations(file).gettext("Clue")


def test_a_new_catalogue_is_offered_and_compiled(translate, tmp_path):
    translate("Indizio", at=2000)
    assert languages.offered() == [("en", "English"), ("it", "Italiano")]
    assert compiled(tmp_path / "out") == "Indizio"


def test_only_a_changed_catalogue_is_compiled_again_even_if_it_is_older(translate, tmp_path):
    for word, at, expected in (("A", 2000, "A"), ("B", 2000, "A"), ("C", 1000, "C")):
        translate(word, at)
        assert compiled(tmp_path / "out") == expected


def test_a_folder_that_cannot_be_written_is_named(translate, tmp_path):
    translate("Indizio", at=2000)
    (tmp_path / "out").touch()
    with pytest.raises(SettingError, match="TRIVIA_DATA_DIR: cannot write"):
        languages.compile_into(tmp_path / "out")
