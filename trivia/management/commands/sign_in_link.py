from typing import Any

from django.core.management.base import BaseCommand, CommandParser
from django.utils import timezone

from trivia.management.players import active_player_named
from trivia.services.accounts import sign_in_links


class Command(BaseCommand):
    help = "Print a link that signs a player in. It works once, within 15 minutes."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        self.stdout.write(sign_in_links.create(active_player_named(name), timezone.now()))
