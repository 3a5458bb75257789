"""The records that hold a name. The site cannot tell which are one person's, so the admin picks."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from django.contrib.admin.models import LogEntry
from django.db.models import CharField, Q, QuerySet
from django.db.models.functions import Cast
from django.utils.crypto import salted_hmac

from trivia.models import Game, Group, HangmanPuzzle, Member, Seat, Sitting, Team, User
from trivia.services.accounts import accounts


class Source(NamedTuple):
    """Where one kind of record is stored, and which field holds the name."""

    rows: Callable[[], QuerySet[Any]]
    name_field: str
    related: tuple[str, ...] = ()


def _seats() -> QuerySet[Seat]:
    """Return each participant's first attempt, which stands for all of their attempts."""
    return Seat.objects.filter(sitting__owner__isnull=False, attempt=1)


def _log_entries() -> QuerySet[LogEntry]:
    """Return the admin's log entries about deleted accounts. Others go with their account."""
    existing = accounts.existing().filter(is_guest=False).values(id_text=Cast("pk", CharField()))
    about_accounts = LogEntry.objects.filter(
        content_type__app_label="trivia", content_type__model="user", object_id__isnull=False
    )
    return about_accounts.exclude(object_id__in=existing)


_SITTING = ("sitting__owner", "sitting__group", "member")
SOURCES = {
    "account": Source(lambda: User.objects.filter(is_guest=False), "username"),
    "member": Source(
        lambda: Member.objects.filter(group__owner__isnull=False), "name", ("group__owner",)
    ),
    "seat": Source(_seats, "nickname", (*_SITTING, "team", "game")),
    "team": Source(lambda: Team.objects.filter(sitting__owner__isnull=False), "name", _SITTING),
    "game": Source(lambda: Game.objects.exclude(nickname=""), "nickname", ("user",)),
    "puzzle": Source(lambda: HangmanPuzzle.objects.exclude(nickname=""), "nickname", ("author",)),
    "log": Source(_log_entries, "object_repr"),
}


@dataclass
class Record:
    kind: str
    row: Any
    # The match that led to this record, if its own name did not.
    linked_to: "Record | None" = None

    @property
    def name(self) -> str:
        return str(getattr(self.row, SOURCES[self.kind].name_field))

    @property
    def token(self) -> str:
        """The record's value in a form. It changes if the record is renamed."""
        digest = salted_hmac("trivia.people", self.name).hexdigest()[:8]
        return f"{self.kind}-{self.row.pk}-{digest}"

    @cached_property
    def seats(self) -> QuerySet[Seat]:
        """The seats that go with the record, the latest first."""
        if self.kind == "account":
            played = Seat.objects.filter(game__user=self.row).values("pk")
            at_parties = Seat.objects.filter(is_host=True, sitting__owner=self.row).values("pk")
            own = Q(pk__in=played) | Q(pk__in=at_parties)
        elif self.kind == "member":
            own = Q(member=self.row)
        else:
            own = Q(pk__in=[self.row.pk] if self.kind == "seat" else [])
        return _seats().filter(own).select_related(*SOURCES["seat"].related).order_by("-pk")


def load(wanted: Iterable[tuple[str, int]]) -> list[Record]:
    """The records of those kinds and ids that still exist, in the same order."""
    unique, ids = dict.fromkeys(wanted), defaultdict(list)
    for kind, pk in unique:
        ids[kind].append(pk)
    rows = {}
    for kind, pks in ids.items():
        source = SOURCES[kind]
        rows[kind] = source.rows().select_related(*source.related).in_bulk(pks)
    return [Record(kind, rows[kind][pk]) for kind, pk in unique if pk in rows[kind]]


TOKEN = rf"\A({'|'.join(SOURCES)})-[0-9]{{1,18}}-[0-9a-f]{{8}}\Z"


class Belongings(NamedTuple):
    """What is deleted with an account, and how many things pass to a co-owner instead."""

    quizzes: int
    groups: int
    reports: int
    passed_on: int


def belongings_of(account: User) -> Belongings:
    quizzes, groups = account.quizzes.all(), Group.objects.filter(owner=account)
    lone_quizzes, lone_groups = quizzes.filter(co_owners=None), groups.filter(co_owners=None)
    reports = Sitting.objects.filter(
        Q(owner=account, group=None) | Q(group__in=lone_groups, owner__isnull=False)
    )
    going = lone_quizzes.count(), lone_groups.count()
    return Belongings(*going, reports.count(), quizzes.count() + groups.count() - sum(going))


class Selection:
    """The ticked records, with the seats that go with them. Each token must fit `TOKEN`."""

    def __init__(self, tokens: Iterable[str]) -> None:
        ticked = dict.fromkeys(tokens)
        parts = (token.split("-") for token in ticked)
        found = load((kind, int(pk)) for kind, pk, _digest in parts)
        self.records = [each for each in found if each.token in ticked]
        # These have been erased or renamed since they were ticked.
        self.missing = len(ticked) - len(self.records)

    def of(self, kind: str) -> list[Any]:
        return [each.row for each in self.records if each.kind == kind]

    @cached_property
    def seats(self) -> list[Seat]:
        by_id = {seat.pk: seat for record in self.records for seat in record.seats}
        return [by_id[pk] for pk in sorted(by_id)]

    @cached_property
    def shared_teams(self) -> list[Team]:
        """The ticked teams whose result is somebody else's too."""
        own, members = {seat.pk for seat in self.seats}, {each.pk for each in self.of("member")}

        def is_shared(team: Team) -> bool:
            seated = set(team.seats.values_list("pk", flat=True))
            if team.member_id:
                return team.member_id not in members or not seated <= own
            # Nothing says who sat at a table that played on paper.
            return not seated <= own if seated else team.is_added_by_host

        return list(filter(is_shared, self.of("team")))
