"""The check of a catalogue finds each kind of fault."""

import polib
import pytest

from tests.translations import catalogues


def problems_of(tmp_path, english, *forms, **fields):
    catalogue = polib.POFile()
    catalogue.metadata = {
        "Content-Type": "text/plain; charset=UTF-8",
        "Language": "de",
        "Plural-Forms": "nplurals=2; plural=(n != 1);",
    }
    if "msgid_plural" in fields:
        entry = polib.POEntry(msgid=english, msgstr_plural=dict(enumerate(forms)), **fields)
    else:
        entry = polib.POEntry(msgid=english, msgstr="".join(forms), **fields)
    catalogue.extend([entry] if forms else [])
    catalogue.save(str(tmp_path / "django.po"))
    return list(catalogues.problems(tmp_path / "django.po", [entry]))


@pytest.mark.parametrize(
    ("english", "forms", "fields", "problem"),
    [
        ("Clue", [], {}, "missing"),
        ("Clue", [""], {}, "not translated"),
        ("Clue", ["Tipp"], {"flags": ["fuzzy"]}, "not translated"),
        ("Hi %(name)s", ["Hallo %(Name)s"], {}, "other placeholders"),
        ("Hi %(name)s", ["Hallo"], {}, "other placeholders"),
        ("Hi {name}", ["Hallo {nom}"], {}, "other placeholders"),
        ("%s has %d", ["%d hat %s"], {}, "other placeholders"),
        ("%(n)s%%", ["%(n)s %"], {}, "a lone %"),
        ("<b>Hi</b>", ["<b>Hallo"], {}, "other HTML tags"),
        ("%d point", ["Ein Punkt", "%d Punkte"], {"msgid_plural": "%d points"}, "other placeh"),
        ("%(n)d point", ["Punkt", "Punkte"], {"msgid_plural": "%(n)d points"}, "other placeh"),
        ("%d point", ["%d Punkt"], {"msgid_plural": "%d points"}, "not translated"),
    ],
)
def test_it_finds(tmp_path, english, forms, fields, problem):
    assert problems_of(tmp_path, english, *forms, **fields)[0].startswith(problem)


def test_a_plural_form_may_leave_out_a_number_that_has_a_name(tmp_path):
    forms = ("Ein Punkt", "%(n)d Punkte")
    assert problems_of(tmp_path, "%(n)d point", *forms, msgid_plural="%(n)d points") == []
