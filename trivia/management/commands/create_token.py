from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from trivia.management.players import active_player_named
from trivia.services.accounts import tokens


class Command(BaseCommand):
    help = "Print a new API token for a player."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        self.stdout.write(tokens.create(active_player_named(name), "Command line"))
