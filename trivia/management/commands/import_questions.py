import sys
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.template.defaultfilters import pluralize
from django.utils import timezone
from tqdm import tqdm

from trivia.formats import reading
from trivia.formats.records import SIDES, Options, Reading, excerpt
from trivia.formats.sheets.answers.answer_column import WAYS
from trivia.forms.transfer.quiz_import import Row
from trivia.management.transfer import (
    TransferCommand,
    add_language_argument,
    add_quiz_arguments,
    printable,
    quiz_owner,
    read_file,
)
from trivia.models import User
from trivia.rules.errors import Refusal
from trivia.services.quizzes.importing import Action, unattended
from trivia.services.transfer import importing

# The progress bar appears after this many seconds.
BAR_DELAY = 0.5


class Command(TransferCommand):
    help = "Add the questions in Word documents, spreadsheets, texts, or other quiz tools' files."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", metavar="FILE", nargs="+", type=Path)
        parser.add_argument(
            "--category",
            metavar="NAME",
            default="",
            help="For every question. Otherwise the file's own are used, or else its name.",
        )
        add_language_argument(parser)
        add_quiz_arguments(parser, "Import into this quiz, which is made if new, and not the bank.")
        parser.add_argument("--dry-run", action="store_true", help="Report, and change nothing.")
        parser.add_argument(
            "--strict",
            action="store_true",
            help="Refuse a file if any question is skipped, or any answer or guess is in doubt.",
        )
        parser.add_argument(
            "--update",
            action="store_true",
            help="Give duplicates the file's right answer, clues and explanation, and in a quiz "
            "every change.",
        )
        parser.add_argument(
            "--format", metavar="F", help=f"Detected if not given: {', '.join(reading.FORMATS)}."
        )
        parser.add_argument("--encoding", metavar="E", default="", help="Detected if not given.")
        parser.add_argument(
            "--answer-is",
            type=str.lower,
            choices=WAYS,
            help="What a sheet's answer column holds. A number counts from 1, an index from 0.",
        )
        parser.add_argument(
            "--ask", type=str.lower, choices=SIDES, help="Which side of a list of pairs is asked."
        )

    def handle(self, *args: Any, **options: Any) -> None:
        paths, total, failures = options["files"], importing.Outcome(), []
        with_warnings, owner = [], quiz_owner(options)
        if owner and options["language"]:
            raise CommandError("Only the bank's categories have a language: leave out --language.")
        for path in map(Path, paths):
            try:
                read = self._read(path, options)
                outcome = self._import(read, path, owner, options)
            except Refusal as refusal:
                failures.append(f"{path}: {refusal}")
                continue
            if read.warnings:
                with_warnings.append(path)
            total.imported += outcome.imported
            total.duplicates += outcome.duplicates
            total.skipped += outcome.skipped
            if outcome.is_refused and read.warnings:
                failures.append(f"{path}: --strict refuses a file with a doubt: {read.warnings[0]}")
            elif outcome.is_refused:
                failures.append(f"{path}: --strict refuses a file with skipped questions.")
            elif not outcome.usable:
                failures.append(f"{path}: No question in the file can be used.")
        if len(paths) > 1:
            self.warn(*(f"Check the right answers of {path}: see above." for path in with_warnings))
            self.say("All files together:", total.summary)
        if failures:
            raise CommandError("\n".join(map(printable, failures)))

    def _read(self, path: Path, options: dict[str, Any]) -> Reading:
        overrides: dict[str, Any] = {
            name: options[name] or "" for name in ("format", "encoding", "answer_is", "ask")
        }
        overrides["for_quiz"] = options["quiz"] is not None
        read = reading.read(_read_or_refuse(path), Options(**overrides))
        self.say(f"{path}: {', '.join(filter(None, (read.format, read.encoding)))}", *read.notes)
        return read

    def _import(
        self, read: Reading, path: Path, owner: User | None, options: dict[str, Any]
    ) -> importing.Outcome:
        outcome = (
            self._store_in_quiz(read, owner, options) if owner else self._store(read, path, options)
        )
        for skipped in outcome.skipped:
            self.say(f"Skipped {skipped.where}{_quoted(skipped.question)}: {skipped.reason}")
        for conflict in outcome.conflicts:
            record, words = conflict.record, conflict.in_words
            self.say(f"Another answer at {record.where}{_quoted(record.text)}: {words}")
        if (count := outcome.differing) and owner and not options["update"]:
            self.say(f"--update would change {count} question{pluralize(count)} in the quiz.")
        elif count and not options["update"]:
            self.say(
                f"--update would change the answer, clues or explanation of {count} "
                f"question{pluralize(count)} in the bank."
            )
        self.say(*outcome.notes)
        # Warnings come last, so that a long list of skipped questions cannot hide them.
        self.warn(*read.cautions, *read.warnings)
        names_option = any("--answer-is" in str(warning) for warning in read.warnings)
        if names_option and not (options["dry_run"] or outcome.is_refused):
            target = "quiz" if owner else "bank"
            self.say(f"Importing again with that option and --update corrects the {target}.")
        if options["dry_run"]:
            self.say("This is a dry run: nothing was changed.")
        self.say(outcome.summary)
        return outcome

    def _store_in_quiz(
        self, read: Reading, owner: User, options: dict[str, Any]
    ) -> importing.Outcome:
        choices = {name: options[name] for name in ("update", "strict", "dry_run")}
        report = unattended.import_reading(read, owner, options["quiz"], timezone.now(), **choices)
        if report.is_new:
            self.say(f"“{options['quiz']}” is a new quiz of {owner.username}.")
        for step in report.differing:
            record = step.match.record
            changes = "; ".join(
                f"{label}: “{old}” → “{new}”" if old or new else str(label)
                for label, old, new in Row(step, None).changes
            )
            verb = "Differs from" if step.default == Action.UPDATE else "Added, but resembles"
            row = f"{record.where}{_quoted(record.text)}"
            self.say(f"{verb} question {step.stored_number}: {row}. {changes}")
        return report.outcome

    def _store(self, read: Reading, path: Path, options: dict[str, Any]) -> importing.Outcome:
        is_hidden = not (sys.stderr.isatty() and options["verbosity"])
        with tqdm(unit=" questions", delay=BAR_DELAY, leave=False, disable=is_hidden) as bar:

            def advance(done: int, total: int) -> None:
                bar.total = total
                bar.update(done - bar.n)

            choices = {name: options[name] for name in ("category", "update", "strict", "dry_run")}
            choices["language"] = options["language"] or ""
            return importing.import_reading(read, file_name=path.name, progress=advance, **choices)


def _read_or_refuse(path: Path) -> bytes:
    try:
        return read_file(path)
    except OSError as error:
        raise Refusal("Cannot read it: %(cause)s.", cause=error.strerror) from None


def _quoted(question: str) -> str:
    return f" (“{excerpt(question)}”)" if question else ""
