"""What the import and export commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from trivia.formats import whole_quiz
from trivia.models import Difficulty, User
from trivia.rules.errors import Refusal
from trivia.rules.text import can_be_stored
from trivia.services.quizzes import library


class TransferCommand(BaseCommand):
    def say(self, *lines: object, style: Callable[[str], str] | None = None) -> None:
        """Print lines that quote a file, escaping the letters that the terminal cannot show."""
        charset = getattr(self.stdout, "encoding", None) or "utf-8"
        for line in map(printable, map(str, lines)):
            self.stdout.write(line.encode(charset, "backslashreplace").decode(charset), style)
        self.stdout.flush()

    def warn(self, *warnings: object) -> None:
        self.say(*(f"WARNING: {each}" for each in warnings), style=self.style.WARNING)


def add_quiz_arguments(parser: CommandParser, purpose: str) -> None:
    parser.add_argument("--quiz", metavar="TITLE", help=purpose)
    parser.add_argument("--owner", metavar="NAME", help="The player whose quiz it is.")


def quiz_owner(options: dict[str, Any]) -> User | None:
    """The player that `--owner` names, or None if the command is about the bank."""
    title, name = options["quiz"], options["owner"]
    if title is None and name is None:
        return None
    if title is None or name is None:
        raise CommandError("Give --quiz TITLE and --owner NAME together.")
    if options["category"]:
        raise CommandError("A quiz has no categories, so --category cannot go with --quiz.")
    if not can_be_stored(title + name):
        raise CommandError("--quiz or --owner contains a broken character.")
    try:
        return library.find_host(name)
    except Refusal as refusal:
        raise CommandError(printable(str(refusal))) from None


def printable(line: str) -> str:
    """Replace control characters, so that a file cannot send commands to the terminal."""
    return line if line.isprintable() else "".join(c if c.isprintable() else " " for c in line)


def read_file(path: Path) -> bytes:
    """Read at most one byte past the size limit, which is enough to refuse a larger file."""
    with path.open("rb") as file:
        return file.read(whole_quiz.size_limit(file.peek()) + 1)


def difficulty(name: str) -> str:
    return name.lower().replace("medium", Difficulty.NORMAL)


def add_language_argument(parser: CommandParser) -> None:
    parser.add_argument(
        "--language",
        type=lambda code: code.lower().replace("_", "-"),
        choices=[code for code, _name in settings.LANGUAGES],
        help="The language of the category. One that has another language is refused.",
    )
