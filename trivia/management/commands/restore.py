from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from trivia.rules.errors import Refusal
from trivia.services.site import locks
from trivia.services.site.backups import restoring


class Command(BaseCommand):
    help = "Replace this site's database and uploads with those of a backup."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="An archive written by `backup`.")
        parser.add_argument(
            "--force", action="store_true", help="Restore even over players and games."
        )

    def handle(self, *, file: str, force: bool, **options: Any) -> None:
        try:
            with locks.MIGRATION.taken(wait=True):
                loaded = restoring.restore(Path(file), force=force)
        except Refusal as refusal:
            raise CommandError(f"Nothing was restored. {refusal}") from None
        except OSError as error:
            raise CommandError(f"Cannot restore {file}: {error.strerror}.") from None
        self.stdout.write(f"Restored {loaded.summary} from {file}.")
