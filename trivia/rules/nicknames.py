"""Nicknames, under which people without accounts play an assignment or in a room."""

import unicodedata

from trivia.rules.errors import BadInput, gettext_noop
from trivia.rules.text import BLANKS, JOINERS, name_key, squeeze

MAX_LENGTH = 24
_MAX_TEAM_LENGTH = 40
# One emoji can take ten code points.
MAX_STORED = 10 * MAX_LENGTH

_SKIN_TONES = range(0x1F3FB, 0x1F400)
_FLAG_TAGS = range(0xE0020, 0xE0080)
_FLAG_HALVES = range(0x1F1E6, 0x1F200)


def check(nickname: str) -> str:
    """Validate a nickname, and strip invisible characters that could garble nearby text."""
    return _check(
        nickname,
        MAX_LENGTH,
        if_empty=gettext_noop("Type a nickname."),
        if_too_long=gettext_noop("A nickname has at most %(limit)d characters."),
    )


def check_team_name(name: str) -> str:
    return _check(
        name,
        _MAX_TEAM_LENGTH,
        if_empty=gettext_noop("Type a team name."),
        if_too_long=gettext_noop("A team name has at most %(limit)d characters."),
    )


def _check(name: str, limit: int, *, if_empty: str, if_too_long: str) -> str:
    kept = squeeze("".join(filter(_is_harmless, squeeze(name))))
    if not key(kept):
        raise BadInput(if_empty)
    if len(kept) > MAX_STORED or _length(kept) > limit:
        raise BadInput(if_too_long, limit=limit)
    return kept


def key(nickname: str) -> str:
    """Nicknames that differ only in case, spacing or invisible characters are the same."""
    return name_key(nickname).replace(" ", "")[:MAX_STORED]


def _is_harmless(c: str) -> bool:
    return unicodedata.category(c) not in {"Cc", "Cf", "Cs"} or c in JOINERS or ord(c) in _FLAG_TAGS


def _length(text: str) -> float:
    """Count characters as a reader would, so that an emoji of several code points counts once."""
    length, text = 0.0, unicodedata.normalize("NFC", text)
    for before, c in zip(" " + text, text, strict=False):
        is_part = c in JOINERS or c in BLANKS or ord(c) in _SKIN_TONES or ord(c) in _FLAG_TAGS
        if not is_part and not (before == "\u200d" and unicodedata.category(c) == "So"):
            length += 0.5 if ord(c) in _FLAG_HALVES else 1
    return length
