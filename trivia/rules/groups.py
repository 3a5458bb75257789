"""A group's limits, and its members' codes."""

import secrets
import unicodedata

from trivia.rules.teams import CODE_LETTERS

MAX_GROUPS = 200
MAX_MEMBERS = 1000
MAX_NAME = 80
MAX_CO_OWNERS = 20
# This gives 10^15 codes.
CODE_LENGTH = 12


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _each in range(CODE_LENGTH))


def write_code(code: str) -> str:
    return "-".join(code[at : at + 4] for at in range(0, len(code), 4))


def read_code(typed: str) -> str:
    """The code as it is stored, whatever its case, spaces and dashes."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()
