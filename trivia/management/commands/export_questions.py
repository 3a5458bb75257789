from collections.abc import Iterable
from pathlib import Path
from typing import Any

from django.core.files import File
from django.core.management.base import CommandError, CommandParser
from django.template.defaultfilters import pluralize

from trivia.formats.messages import Message
from trivia.management.transfer import TransferCommand, add_quiz_arguments, quiz_owner
from trivia.models import Question, User
from trivia.rules.errors import Refusal
from trivia.services.quizzes import library
from trivia.services.site import scratch
from trivia.services.transfer import exporting, whole_quiz


class Command(TransferCommand):
    help = "Write the playable questions, or a quiz, to a file. Only a quiz's .zip has everything."

    def add_arguments(self, parser: CommandParser) -> None:
        endings = ", ".join(exporting.WRITERS)
        parser.add_argument(
            "file", metavar="FILE", help=f"The file to write ({endings}, or for a quiz .zip, .xml)."
        )
        parser.add_argument("--category", metavar="NAME", help="Export only this category.")
        add_quiz_arguments(parser, "Export this quiz instead of the bank.")

    def handle(self, *args: Any, **options: Any) -> None:
        path, owner = Path(options["file"]), quiz_owner(options)
        try:
            if owner:
                self._export_quiz(path, owner, options["quiz"])
            else:
                self._export_bank(path, options["category"])
        except Refusal as refusal:
            raise CommandError(str(refusal)) from None
        except OSError as error:
            raise CommandError(f"Cannot write {path}: {error.strerror}.") from None

    def _export_bank(self, path: Path, category: str | None) -> None:
        questions = exporting.playable(category)
        _write_atomically(path, exporting.export(questions, path.name))
        self.stdout.write(f"{_exported(questions.count(), path)} Pictures are left out.")
        if Question.objects.playable().count() > exporting.playable().count():
            self.stdout.write("So are the starter bank's picture questions, which need them.")

    def _export_quiz(self, path: Path, owner: User, title: str) -> None:
        if not (quiz := library.titled(owner, title)):
            raise CommandError(f"{owner.username} has no quiz titled “{title}”.")
        ending, warnings = path.suffix.lower(), list[Message]()
        if ending in whole_quiz.WRITERS:
            with whole_quiz.export(quiz, ending) as file:
                _write_atomically(path, File(file).chunks())
            warnings += whole_quiz.lost_files(quiz)
        else:
            _write_atomically(path, exporting.export_quiz(quiz, path.name))
        if ending == ".zip" and (too_big := whole_quiz.size_warning(quiz.questions.all())):
            warnings.append(too_big)
        left_out, options = exporting.losses(quiz, path.name)
        warnings += left_out + options
        self.warn(*warnings)
        report = _exported(quiz.questions.count() - len(left_out), path)
        is_whole = ending in whole_quiz.WRITERS
        self.say(report if is_whole else f"{report} Pictures and clips are left out.")


def _exported(count: int, path: Path) -> str:
    return f"Exported {count} question{pluralize(count)} to {path}."


def _write_atomically(path: Path, pieces: Iterable[bytes]) -> None:
    """Write through a temporary file, so that a failed export leaves an earlier one intact."""
    with scratch.folder_in(path.parent) as folder:
        draft = folder / "export"
        with draft.open("xb") as file:
            file.writelines(pieces)
        draft.replace(path)
