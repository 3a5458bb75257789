from time import sleep
from typing import Any

from django.core.management.base import CommandError, CommandParser

from trivia.formats.opentdb import CREDIT
from trivia.management.transfer import TransferCommand, difficulty
from trivia.models import Difficulty
from trivia.rules.errors import Refusal
from trivia.services.transfer import importing, opentdb
from trivia.services.transfer.opentdb_client import Unavailable, checked_url

KEPT = "What has arrived is kept."


class Command(TransferCommand):
    help = "Fill the bank from Open Trivia DB, whose questions are licensed CC BY-SA 4.0."

    def add_arguments(self, parser: CommandParser) -> None:
        how_many = parser.add_mutually_exclusive_group()
        how_many.add_argument(
            "--amount", metavar="N", type=int, help=f"The default is {opentdb.BATCH}."
        )
        how_many.add_argument("--all", action="store_true", help="Takes about ten minutes.")
        parser.add_argument(
            "--category", metavar="ID", type=int, help="Open Trivia DB's number for it."
        )
        parser.add_argument(
            "--difficulty",
            type=difficulty,
            choices=Difficulty.values,
            help="medium means normal.",
        )
        parser.add_argument(
            "--base-url", metavar="URL", default=opentdb.BASE_URL, help="Default: %(default)s"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        for name in ("amount", "category"):
            if options[name] is not None and options[name] < 1:
                raise CommandError(f"--{name} must be 1 or more.")
        try:
            fetch = opentdb.Fetch(
                checked_url(options["base_url"]),
                amount=None if options["all"] else options["amount"] or opentdb.BATCH,
                category=options["category"],
                difficulty=options["difficulty"] or "",
            )
            self.run_to_end(fetch)
        except Unavailable as outage:
            raise CommandError(
                f"{outage} Gave up after {opentdb.MAX_FAILURES} tries; try again later. {KEPT}"
            ) from None
        except Refusal as refusal:
            raise CommandError(str(refusal)) from None
        except KeyboardInterrupt:
            raise CommandError(f"Interrupted. {KEPT}", returncode=130) from None

    def run_to_end(self, fetch: opentdb.Fetch) -> None:
        self.say(f"Fetching from {fetch.base_url}, a call every {opentdb.PAUSE_SECONDS} seconds.")
        self.say(f"Each question is credited to {CREDIT}.")
        try:
            self.step(fetch)
            while not fetch.is_done:
                sleep(fetch.pause)
                self.step(fetch)
            if fetch.amount and fetch.received < fetch.amount:
                self.say(f"It has only {fetch.received} of the {fetch.amount} asked for.")
        finally:
            self.say(importing.summary(fetch.imported, fetch.duplicates, fetch.skipped))

    def step(self, fetch: opentdb.Fetch) -> None:
        before = fetch.received
        step = opentdb.advance(fetch)
        for skipped in step.skipped:
            self.say(f'Skipped "{skipped.question}": {skipped.reason}')
        if step.retry_reason:
            self.say(f"{step.retry_reason} Trying again in {fetch.pause} seconds.")
        elif fetch.received > before:
            self.say(f"Received {fetch.received}.")
