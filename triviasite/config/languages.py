"""The site's languages: English, and one for each catalogue in `triviasite/locale`."""

import os
import secrets
from contextlib import suppress
from pathlib import Path

from django.conf.locale import LANG_INFO

from triviasite.config import readers
from triviasite.config.folders import PACKAGE_DIR
from triviasite.config.readers import SettingError

SOURCES = PACKAGE_DIR / "locale"
CATALOGUE = Path("LC_MESSAGES", "django.po")


def locales() -> list[str]:
    """Names such as "de" and "pt_BR"."""
    return sorted(path.parents[1].name for path in SOURCES.glob(f"*/{CATALOGUE}"))


def offered() -> list[tuple[str, str]]:
    """Each language's code, such as "pt-br", with its name for itself."""
    codes = ["en", *map(_code, locales())]
    return [(code, _own_name(code)) for code in codes]


def fixed(variable: str) -> str:
    """The one language that the site is set to, or "" if it follows each browser."""
    value, codes = readers.text(variable), [code for code, _name in offered()]
    if value and _code(value) not in codes:
        raise SettingError(variable, f"must be one of {', '.join(codes)}, not {value!r}.")
    return _code(value)


def compile_into(folder: Path) -> Path:
    """Compile the catalogues that have changed. This needs no gettext on the machine."""
    for locale in locales():
        source = SOURCES / locale / CATALOGUE
        target = folder / locale / CATALOGUE.with_suffix(".mo")
        changed_at = int(source.stat().st_mtime)
        if not target.exists() or int(target.stat().st_mtime) != changed_at:
            _compile(source, target, changed_at)
    return folder


def _compile(source: Path, target: Path, changed_at: int) -> None:
    import polib  # noqa: PLC0415 - most starts do not need it

    # Another process may be reading the old file, or writing the new one too.
    draft = target.with_suffix(f".{secrets.token_hex(4)}")
    catalogue = polib.pofile(str(source))
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        catalogue.save_as_mofile(str(draft))
        os.utime(draft, (changed_at, changed_at))
        draft.replace(target)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise SettingError("TRIVIA_DATA_DIR", f"cannot write {target}: {error.strerror}.") from None


def _code(locale: str) -> str:
    return locale.lower().replace("_", "-")


def _own_name(code: str) -> str:
    name = str(LANG_INFO[code]["name_local"])
    return name[0].upper() + name[1:]
