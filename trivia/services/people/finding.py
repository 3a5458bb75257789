"""Searching every record by name. No index suits so loose a match, so a search reads all names."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from django.db.models import Count

from trivia.models import Member, Team
from trivia.rules.text import name_key, name_search
from trivia.services.people import records
from trivia.services.people.records import SOURCES, Record

PAGE_SIZE = 100
NAMES_REMEMBERED = 50_000

Distance = Callable[[str], int | None]


class Found(NamedTuple):
    # One page of matches, the closest first, and then what is linked to those.
    records: list[Record]
    total: int


class _Match(NamedTuple):
    distance: int
    kind: str
    pk: int


def find(typed: str, page: int = 1) -> Found:
    words = name_search.words_of(typed)
    distance = lru_cache(NAMES_REMEMBERED)(partial(name_search.distance, words))
    matches = [*_accounts(typed, distance), *_named("member", distance)]
    matches += _seats(distance, {(each.kind, each.pk) for each in matches})
    for kind in ("team", "game", "puzzle", "log"):
        matches += _named(kind, distance)
    matches.sort(key=lambda each: each.distance)
    shown = matches[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]
    return Found(
        _with_linked_records(records.load((each.kind, each.pk) for each in shown)), len(matches)
    )


def _accounts(typed: str, distance: Distance) -> Iterator[_Match]:
    address = name_key(typed)
    rows = SOURCES["account"].rows().order_by("-pk").values_list("pk", "username", "email_key")
    for pk, name, email in rows.iterator():
        # An address often spells out a name that the account's own does not.
        fits = (distance(name), distance(email.partition("@")[0]) if email else None)
        best = 0 if email == address else min((e for e in fits if e is not None), default=None)
        if best is not None:
            yield _Match(best, "account", pk)


def _named(kind: str, distance: Distance) -> Iterator[_Match]:
    source = SOURCES[kind]
    for pk, name in source.rows().order_by("-pk").values_list("pk", source.name_field).iterator():
        if (fit := distance(name)) is not None:
            yield _Match(fit, kind, pk)


def _seats(distance: Distance, holders: set[tuple[str, int]]) -> Iterator[_Match]:
    """Find seats by nickname, except those of a member or an account that was found already."""
    rows = SOURCES["seat"].rows().order_by("-pk")
    for pk, name, member, user in rows.values_list(
        "pk", "nickname", "member", "game__user"
    ).iterator():
        fit = distance(name)
        if fit is not None and holders.isdisjoint({("member", member), ("account", user)}):
            yield _Match(fit, "seat", pk)


def _with_linked_records(matches: list[Record]) -> list[Record]:
    """Add the records that are linked to the matches, for the admin to tick or not.

    They are not included by themselves, because a parent's account may be linked to several
    children.
    """
    found = {(each.kind, each.row.pk): each for each in matches}
    for links in (_linked_people, _linked_teams):
        leads = {key: record for record in found.values() for key in links(record)}
        for linked in records.load(key for key in leads if key not in found):
            linked.linked_to = leads[linked.kind, linked.row.pk]
            found[linked.kind, linked.row.pk] = linked
    return list(found.values())


def _linked_people(record: Record) -> list[tuple[str, int]]:
    row = record.row
    match record.kind:
        case "account":
            ids = Member.objects.filter(account=row).values_list("pk", flat=True)
            links = [("member", pk) for pk in ids]
        case "member":
            links = [("account", row.account_id)]
        case "seat":
            links = [("member", row.member_id), ("account", row.game and row.game.user_id)]
        case "game":
            links = [("account", row.user_id)]
        case "puzzle":
            links = [("account", row.author_id)]
        case _:
            links = []
    return [(kind, pk) for kind, pk in links if pk]


def _linked_teams(record: Record) -> list[tuple[str, int]]:
    """Return the teams whose result goes to the member, or in which the person played alone."""
    joined = Team.objects.filter(pk__in=record.seats.values("team"))
    teams = list(joined.annotate(size=Count("seats")).filter(size=1))
    if record.kind == "member":
        teams += record.row.teams.all()
    return [("team", team.pk) for team in teams]
