from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from trivia.management import transfer
from trivia.models import Difficulty
from trivia.rules.errors import Refusal
from trivia.services.transfer import word_import


class Command(transfer.TransferCommand):
    help = "Load Stop! answers or Hangman words: one a line, or one column of a CSV file."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument("--category", metavar="NAME", required=True, help="Made if it is new.")
        transfer.add_language_argument(parser)
        parser.add_argument("--hangman", action="store_true", help="For Hangman, not Stop!")
        parser.add_argument(
            "--difficulty",
            type=transfer.difficulty,
            choices=Difficulty.values,
            help="Of Hangman words. The default is normal.",
        )
        parser.add_argument(
            "--column", metavar="NAME_OR_NUMBER", default="", help="A heading, or a number from 1."
        )
        parser.add_argument("--encoding", metavar="E", default="", help="Detected if not given.")

    def handle(self, *args: Any, **options: Any) -> None:
        path, category, difficulty = options["file"], options["category"], options["difficulty"]
        if difficulty and not options["hangman"]:
            raise CommandError("Only Hangman words have a difficulty: add --hangman.")
        reading = {name: options[name] or "" for name in ("column", "encoding", "language")}
        try:
            data = transfer.read_file(path)
        except OSError as error:
            raise CommandError(f"Cannot read {path}: {error.strerror}.") from None
        try:
            if options["hangman"]:
                outcome = word_import.into_hangman(data, category, difficulty=difficulty, **reading)
            else:
                outcome = word_import.into_stop(data, category, **reading)
        except Refusal as refusal:
            raise CommandError(str(refusal)) from None

        self.say(*outcome.notes, *outcome.problems, *outcome.warnings, outcome.summary)
        if not outcome.usable:
            raise CommandError("No word in the file can be used.")
