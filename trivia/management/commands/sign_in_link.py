from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from trivia.models import User
from trivia.rules.text import name_key
from trivia.services.accounts import sign_in_links


class Command(BaseCommand):
    help = "Print a link that signs a player in. It works once, within 15 minutes."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        user = User.objects.filter(name_key=name_key(name), is_active=True).first()
        if user is None:
            raise CommandError(f"There is no active player named {name!r}.")
        self.stdout.write(sign_in_links.create(user, timezone.now()))
