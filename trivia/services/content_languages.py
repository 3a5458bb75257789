"""The language of a category of questions or words, and which language a game is drawn in.

A category whose language is not set counts as being in the site's.
"""

from collections import Counter
from collections.abc import Iterable

from django.conf import settings
from django.utils.translation import gettext, gettext_noop

from trivia import languages
from trivia.rules.errors import BadInput

ENGLISH = "en"
# With fewer questions or words than this, players would get the same ones all the time.
PLENTY = 10


def of_site() -> str:
    return languages.usable("")


def effective(stored: str) -> str:
    return stored or of_site()


def is_foreign(stored: str) -> bool:
    """A sort key that puts the categories in the page's language first."""
    return effective(stored) != languages.current()


def to_draw(
    piles: Iterable[tuple[str, int]], needed: int, *, plenty: int = PLENTY, wanted: str = ""
) -> str | None:
    """The player's language, the site's or English: the first with enough. None means mix them.

    Each of `piles` is a category's stored language, and how many questions or words it has.
    """
    sizes: Counter[str] = Counter()
    for stored, size in piles:
        sizes[effective(stored)] += size
    preferred = (wanted or languages.current(), of_site(), ENGLISH)
    enough = (max(needed, plenty), needed)
    return next((code for least in enough for code in preferred if sizes[code] >= least), None)


def _name_of(code: str) -> str:
    return str(dict(settings.LANGUAGES).get(code, code))


def check_import(category: str, stored: str, imported: str) -> None:
    """An import never changes a category's language, and never mixes two."""
    if stored and imported and stored != imported:
        raise BadInput(
            gettext_noop(
                "The language of “%(category)s” is %(stored)s, not %(imported)s. "
                "Choose that language, or a category of another name."
            ),
            category=category,
            stored=_name_of(stored),
            imported=_name_of(imported),
        )


def notes_on_setting(categories: Iterable[str], language: str) -> list[str]:
    """Tell whoever imports that these categories, which had no language, now have one."""
    text = gettext("“%(category)s” had no language. The import sets it to %(language)s.")
    changed = categories if effective(language) != of_site() else ()
    return [text % {"category": name, "language": _name_of(language)} for name in changed]
