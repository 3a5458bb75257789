"""A group's limits, and its members' names and codes."""

import secrets
import unicodedata

from trivia.rules.errors import BadInput, gettext_noop
from trivia.rules.rooms.teams import CODE_LETTERS
from trivia.rules.text import (
    name_key,
    normalized,
    squeeze,
    without_control_characters,
)

MAX_GROUPS = 200
MAX_MEMBERS = 1000
MAX_NAME = 80
MAX_CO_OWNERS = 20
# This gives 10^15 codes.
CODE_LENGTH = 12


def tidy(text: str) -> str:
    """Drop spare spaces, and invisible characters that could garble nearby text."""
    return normalized(without_control_characters(squeeze(text)))


def check_name(typed: str) -> str:
    name = tidy(typed)
    if not name_key(name):
        raise BadInput(gettext_noop("Type a name."))
    if len(name) > MAX_NAME or len(name_key(name)) > 4 * MAX_NAME:
        raise BadInput(gettext_noop("A name has at most %(limit)d characters."), limit=MAX_NAME)
    return name


def too_many_members(count: int) -> BadInput:
    message = gettext_noop("A group has at most %(limit)d members, and that would make %(count)d.")
    return BadInput(message, limit=MAX_MEMBERS, count=count)


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _each in range(CODE_LENGTH))


def format_code(code: str) -> str:
    return "-".join(code[at : at + 4] for at in range(0, len(code), 4))


def parse_code(typed: str) -> str:
    """The code as it is stored, whatever its case, spaces and dashes."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()


def looks_like_code(typed: str) -> bool:
    """A code is letters and a PIN is digits, so even a mistyped one shows which was meant."""
    return sum(map(str.isalpha, typed)) > sum(map(str.isdecimal, typed))
