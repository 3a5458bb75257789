import getpass
from typing import Any

from django.contrib.auth.management.commands import changepassword

from trivia.management.players import player_named
from trivia.services.accounts import passwords


class Command(changepassword.Command):
    help = "Set a player's password, lift their sign-in lockout and revoke their API tokens."

    def handle(self, *args: Any, **options: Any) -> str:
        user = player_named(options["username"] or getpass.getuser())
        outcome = super().handle(*args, **options | {"username": user.username})
        user.refresh_from_db()
        passwords.reset(user)
        return f"{outcome}. Their API tokens are revoked."
