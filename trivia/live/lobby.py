"""The lists of players and teams that are drawn ten times a second while phones join.

A template's loop is too slow for that.
"""

from collections import defaultdict
from html import escape

from django.db.models import Count
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from trivia.avatar_html import avatar
from trivia.live.screens import Screens

ARRIVALS_SHOWN = 120
TEAMS_SHOWN = 60
TEAM_COLORS = 6  # As in rooms.css.

_ARRIVAL = (
    '<li data-key="{id}-{body}-{color}" class="{state}"><a href="{url}{id}/" id="seat-{id}">'
    "{avatar}<bdi>{name}</bdi></a></li>"
)
_TEAM = (
    '<li class="lobby-team team-color-{color}" data-key="team-{id}">'
    '<h2 data-key="name"><bdi>{name}</bdi> <span class="chip">{size}</span></h2> '
    '<ul class="arrivals" data-key="players">{players}</ul></li>'
)
_TEAM_BUTTON = (
    '<button class="btn team-color-{color}" name="team" value="{id}" data-key="{id}" dir="auto">'
    "{name}</button>"
)


def arrivals(screens: Screens) -> dict[str, SafeString]:
    """The latest players: those in `teams`, and the `arrivals` who have no team."""
    room = screens.room
    by_team: dict[int | None, list[str]] = defaultdict(list)
    url, seats = reverse("rooms:seats", args=[room.key]), room.seats.present()
    latest = seats.order_by("-pk").values_list(
        "pk", "nickname", "team", "avatar_body", "avatar_color", "is_away"
    )
    for pk, name, team_id, body, color, is_away in latest[:ARRIVALS_SHOWN]:
        look = {"body": body, "color": color, "avatar": avatar(body, color)}
        who = {"id": pk, "name": escape(name), "state": "is-away" if is_away else ""}
        by_team[team_id].append(_ARRIVAL.format(url=url, **who, **look))
    teams = []
    if screens.teams:
        sizes = dict(seats.values_list("team").annotate(Count("pk")))
        on_paper = escape(_("On paper")) if room.is_pub_quiz else 0
        for team in sorted(screens.teams.values())[-TEAMS_SHOWN:]:
            players = "".join(by_team[team.id])
            size = sizes.get(team.id, on_paper if team.is_added_by_host else 0)
            teams.append(_draw(_TEAM, team.id, team.name, size=size, players=players))
    return {"arrivals": SafeString("".join(by_team[None])), "teams": SafeString("".join(teams))}


def team_buttons(screens: Screens) -> SafeString:
    teams = screens.teams.values()
    return SafeString("".join(_draw(_TEAM_BUTTON, team.id, team.name) for team in teams))


def _draw(html: str, team_id: int, name: str, **more: object) -> str:
    return html.format(id=team_id, color=team_id % TEAM_COLORS, name=escape(name), **more)
