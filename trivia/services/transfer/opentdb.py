"""Filling the bank from Open Trivia DB, one call at a time. The caller waits between calls."""

from dataclasses import dataclass, field
from hashlib import blake2s
from math import ceil
from typing import Any

from django.utils.translation import gettext_noop

from trivia.formats.opentdb import read_results
from trivia.formats.records import Skipped
from trivia.rules.errors import BadInput, NotAllowed
from trivia.services.content_languages import ENGLISH
from trivia.services.transfer import importing
from trivia.services.transfer.opentdb_client import Unavailable, call

BASE_URL = "https://opentdb.com"
BATCH = 50
PAUSE_SECONDS = 5
MAX_FAILURES = 4
MAX_FRUITLESS_TOKENS = 4

SUCCESS, TOO_FEW, BAD_PARAMETER, UNKNOWN_TOKEN, TOKEN_EXHAUSTED = range(5)


@dataclass
class Fetch:
    """A fetch's options and progress. It is stored as JSON, so every field is a plain value."""

    base_url: str
    # An amount of None fetches every question.
    amount: int | None
    category: int | None = None
    difficulty: str = ""

    imported: int = 0
    duplicates: int = 0
    skipped: int = 0
    # Questions have no ids and a new token repeats them, so they are recognised by their hashes.
    seen: list[str] = field(default_factory=list)
    is_category_known: bool = False

    token: str = ""
    # After a call asks for too many, this is the most questions that the token can still give.
    most_left: int | None = None
    repeats: int = 0
    fruitless_tokens: int = 0
    failures: int = 0

    @property
    def received(self) -> int:
        return self.imported + self.duplicates + self.skipped

    @property
    def is_done(self) -> bool:
        return self.most_left == 0 or self.received == self.amount

    @property
    def pause(self) -> int:
        """The seconds to wait before the next call, doubling with each further failure."""
        return PAUSE_SECONDS << max(self.failures - 1, 0)


@dataclass(frozen=True)
class Step:
    skipped: tuple[Skipped, ...] = ()
    # This is set when the call failed and has to be retried.
    retry_reason: Unavailable | None = None


def advance(fetch: Fetch) -> Step:
    """Make the next call and store its questions. Raises a `Refusal` if the fetch cannot go on."""
    skipped: list[Skipped] = []
    try:
        if fetch.category and not fetch.is_category_known:
            _check_category(fetch)
        elif not fetch.token:
            _request_token(fetch)
        else:
            skipped = _request_questions(fetch)
    except Unavailable as retry_reason:
        fetch.failures += 1
        if fetch.failures >= MAX_FAILURES:
            raise
        return Step(retry_reason=retry_reason)
    fetch.failures = 0
    if fetch.is_done and not fetch.received:
        raise BadInput(gettext_noop("Open Trivia DB has no such questions."))
    return Step(tuple(skipped))


def _check_category(fetch: Fetch) -> None:
    # The questions endpoint gives the same reply for an unknown category as for an empty one.
    reply = call(fetch.base_url, "api_category.php")
    try:
        names = {int(row["id"]): str(row["name"]) for row in reply["trivia_categories"]}
    except (KeyError, TypeError, ValueError, OverflowError):
        raise _invalid_reply() from None
    if fetch.category not in names:
        raise BadInput(
            gettext_noop("Open Trivia DB has no category %(id)d. It has: %(known)s."),
            id=fetch.category,
            known=", ".join(f"{number} {name!r}" for number, name in names.items())[:2000],
        )
    fetch.is_category_known = True


def _request_token(fetch: Fetch) -> None:
    if fetch.fruitless_tokens >= MAX_FRUITLESS_TOKENS:
        raise NotAllowed(gettext_noop("Open Trivia DB keeps forgetting its own tokens."))
    token = call(fetch.base_url, "api_token.php", command="request").get("token")
    if not (isinstance(token, str) and token.isascii() and token):
        raise _invalid_reply()
    fetch.token, fetch.most_left, fetch.repeats = token, None, 0
    fetch.fruitless_tokens += 1


def _request_questions(fetch: Fetch) -> list[Skipped]:
    asked = _next_amount(fetch)
    reply = call(
        fetch.base_url,
        "api.php",
        amount=asked,
        category=fetch.category,
        difficulty=fetch.difficulty.replace("normal", "medium"),
        token=fetch.token,
    )
    code, rows = reply.get("response_code"), reply.get("results") or []
    if code == UNKNOWN_TOKEN:
        fetch.token = ""
        return []
    if code == BAD_PARAMETER:
        raise BadInput(gettext_noop("Open Trivia DB refused a parameter of the request (code 2)."))
    if code not in (SUCCESS, TOO_FEW, TOKEN_EXHAUSTED) or not isinstance(rows, list):
        raise _invalid_reply()
    if code == SUCCESS and not rows:
        raise _invalid_reply()

    skipped = _store(fetch, _unseen(fetch, rows))
    if code != SUCCESS:
        fetch.most_left = asked - 1
    if fetch.most_left is not None:
        fetch.most_left = max(fetch.most_left - len(rows), 0)
    if fetch.repeats > len(fetch.seen) + BATCH:
        raise NotAllowed(gettext_noop("Open Trivia DB keeps sending the same questions."))
    return skipped


def _next_amount(fetch: Fetch) -> int:
    # Success and failure both halve what may be left, so six calls collect any remainder.
    most = BATCH if fetch.most_left is None else ceil(fetch.most_left / 2)
    # Once questions repeat, asking for only the few still needed could take one call for each.
    if fetch.amount is None or fetch.repeats:
        return most
    return min(most, fetch.amount - fetch.received)


def _unseen(fetch: Fetch, rows: list[Any]) -> list[Any]:
    """Return the rows that this fetch has not seen yet, up to the number that it still needs."""
    seen = set(fetch.seen)
    fresh = {mark: row for row in rows if (mark := _fingerprint(row)) not in seen}
    fetch.repeats += len(rows) - len(fresh)
    marks = list(fresh)[: fetch.amount - fetch.received if fetch.amount else None]
    fetch.seen += marks
    return [fresh[mark] for mark in marks]


def _fingerprint(row: Any) -> str:
    return blake2s(ascii(row).encode(), digest_size=6).hexdigest()


def _store(fetch: Fetch, rows: list[Any]) -> list[Skipped]:
    if not rows:
        return []
    outcome = importing.import_reading(read_results(rows), language=ENGLISH)
    fetch.imported += outcome.imported
    fetch.duplicates += outcome.duplicates
    fetch.skipped += len(outcome.skipped)
    fetch.fruitless_tokens = 0
    return outcome.skipped


def _invalid_reply() -> Unavailable:
    return Unavailable(gettext_noop("Open Trivia DB sent a reply that makes no sense."))
