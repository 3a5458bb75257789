from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import Error as DatabaseError

from trivia.rules.errors import Refusal
from trivia.services.site.backups import outcomes, saving


class Command(BaseCommand):
    help = "Write one archive of the database and the uploads. The site can keep running."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="The archive to write, a zip file.")

    def handle(self, *, file: str, **options: Any) -> None:
        try:
            saved = saving.back_up(Path(file))
        except (Refusal, OSError, DatabaseError) as error:
            cause = outcomes.cause_of(error)
            if isinstance(error, OSError):
                cause = f"Cannot back up to {file}: {cause}"
            with suppress(DatabaseError):
                outcomes.record_failure(outcomes.COMMAND, cause)
            if isinstance(error, DatabaseError):
                raise
            raise CommandError(cause) from None
        # A database that is full or read-only can still be backed up.
        with suppress(DatabaseError):
            outcomes.record_success(outcomes.COMMAND, Path(file))
        self.stdout.write(f"Backed up {saved.summary} to {file}.")
