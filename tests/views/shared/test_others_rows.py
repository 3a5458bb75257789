"""The id of someone else's player, team or member, in the address of one's own page."""

import pytest

from tests.support.playing import get, post
from tests.views.groups.making import make_group
from tests.views.groups.owning import homework
from tests.views.rooms.playing import Hosted, team_up
from trivia.models import Adjustment, Extension, Member, Room, Seat, Team


def room_of(host, name):
    hosted = Hosted(host, format="pub")
    team_up(hosted, f"{name} and friends", name)
    room = Room.objects.latest("pk")
    return {"key": room.key, "seat": room.seats.get().pk, "team": room.teams.get().pk}


def assignment_of(owner, name):
    group = make_group(owner.user, name)
    assignment = homework(owner, group, {name: "R"})
    ids = {"seat": assignment.seats.get().pk, "member": group.members.get().pk}
    return {"key": assignment.key, "group": group.key, **ids}


def stored():
    models = (Seat, Team, Adjustment, Member, Extension)
    return [list(model.objects.order_by("pk").values()) for model in models]


@pytest.mark.parametrize(
    ("make", "address", "form"),
    [
        (room_of, "/host/{key}/players/{seat}/", {"remove": "1"}),
        (room_of, "/host/{key}/teams/{team}/", {"action": "adjust", "points": 5, "reason": "Why"}),
        (assignment_of, "/assignments/{key}/rows/{seat}/", {"reset": "1"}),
        (assignment_of, "/assignments/{key}/members/{member}/", {"extra_minutes": 5}),
        (assignment_of, "/groups/{group}/gradebook/{member}/", {}),
    ],
)
def test_it_shows_and_changes_nothing(owner, stranger, make, address, form):
    theirs, own = make(owner, "Wilhelmina"), make(stranger, "Bo")
    assert "Wilhelmina" in get(owner, address.format(**theirs))

    ids = {name: value for name, value in theirs.items() if name in {"seat", "team", "member"}}
    url, before = address.format(**own | ids), stored()
    assert "Wilhelmina" not in get(stranger, url).html
    assert "Wilhelmina" not in post(stranger, url, **form).html
    assert stored() == before
