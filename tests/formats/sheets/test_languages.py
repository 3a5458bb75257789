"""Sheets that use the words of the site's other languages."""

import pytest
from django.utils import translation

from tests.formats.sheet_files import read
from trivia.formats.sheets.layout.kind_columns import kind_named
from trivia.rules.kinds import KINDS


@pytest.mark.parametrize("language", ["de", "es", "fr", "pt-br", "ar"])
def test_a_kind_is_known_by_its_title_in_the_editor(language):
    with translation.override(language):
        titles = {name: translation.gettext(kind.title) for name, kind in KINDS.items()}
    if language == "fr":
        # Like "multiple choice", "Choix multiple" mostly means one right. The marks decide.
        del titles["several"]
    assert {name: kind_named(title) for name, title in titles.items()} == {
        name: KINDS[name] for name in titles
    }


def test_a_german_sheet_keeps_its_kinds_and_stores_no_german_for_true_or_false():
    records = read(
        "Frage;Typ;Antwort;Falsch 1;Einheit\n"
        "Öl schwimmt auf Wasser.;Wahr/Falsch;WAHR;;\n"
        "München liegt am Meer.;;Falsch;;\n"
        "Wie tief ist das Becken?;Zahl;3,5;;m\n"
        "Was heißt true?;;wahr;falsch;\n",
        for_quiz=True,
    ).records
    assert [(each.kind_name, each.correct, each.unit) for each in records] == [
        ("choice", "True", ""),
        ("choice", "False", ""),
        ("number", "3.5", "m"),
        ("choice", "wahr", ""),
    ]
