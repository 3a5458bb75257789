"""What `scripts/translations` runs."""

import sys
from pathlib import Path

import django
import polib

from tests.translations import catalogues
from triviasite.config import languages


def start(locale):
    """A new catalogue counts its plurals as Django's own for that language does."""
    djangos = Path(django.__file__).parent / "conf" / "locale" / locale / languages.CATALOGUE
    if not djangos.exists():
        sys.exit(f"Django has no locale {locale!r}. Write it like de or pt_BR.")
    catalogue = polib.POFile()
    catalogue.metadata = {
        "Project-Id-Version": "Triviasite",
        "Language": locale,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": polib.pofile(str(djangos)).metadata["Plural-Forms"],
    }
    catalogues.path_of(locale).parent.mkdir(parents=True)
    catalogue.save(str(catalogues.path_of(locale)))


def update(path, messages):
    """Keep each translation whose English is unchanged, in the order of the source."""
    old = polib.pofile(str(path))
    known = {(entry.msgctxt, entry.msgid, entry.msgid_plural): entry for entry in old}
    new = polib.POFile(wrapwidth=0)
    new.header, new.metadata = old.header, old.metadata
    for message in messages:
        names = ("msgctxt", "msgid", "msgid_plural", "comment", "flags", "occurrences")
        entry = polib.POEntry(**{name: getattr(message, name) for name in names})
        if earlier := known.get((entry.msgctxt, entry.msgid, entry.msgid_plural)):
            entry.msgstr, entry.msgstr_plural = earlier.msgstr, earlier.msgstr_plural
            entry.tcomment, entry.flags = earlier.tcomment, entry.flags + ["fuzzy"] * earlier.fuzzy
        elif entry.msgid_plural:
            entry.msgstr_plural = dict.fromkeys(range(catalogues.plural_forms(old)), "")
        new.append(entry)
    new.save(str(path))


def main(wanted):
    for locale in set(wanted) - set(languages.locales()):
        start(locale)
    messages, count = catalogues.extract(), 0
    for locale in wanted or languages.locales():
        update(catalogues.path_of(locale), messages)
        for problem in catalogues.problems(catalogues.path_of(locale), messages):
            sys.stdout.write(f"{locale}: {problem}\n")
            count += 1
    return 1 if count else 0


sys.exit(main(sys.argv[1:]))
