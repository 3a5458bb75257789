"""The host's buttons, which are the same on the big screen and the remote. A party has fewer."""

from trivia.live import lobby, pub_warnings
from trivia.live.screens import Screens
from trivia.rules.rooms import Phase
from trivia.services.rooms.teams import tie_breaks
from trivia.services.sittings import team_totals


def on_phone(screens: Screens) -> str:
    arrivals = lobby.arrivals(screens) if screens.phase == Phase.LOBBY else {}
    return screens.render("buttons/party", **arrivals)


def of(screens: Screens) -> str:
    room, phase, typed = screens.room, screens.phase, screens.rounds_to_mark
    is_on_question = phase.is_asking or phase == Phase.REVEAL
    is_on_stage = phase.is_asking or phase in {Phase.SLIDE, Phase.INTERVAL}
    round_to_mark = room.round if room.round in typed and is_on_question else min(typed, default=0)
    context = {
        "round_to_mark": round_to_mark,
        "shows_picture": is_on_stage and screens.card and screens.card.picture,
    }
    if not room.is_pub_quiz:
        return screens.render(
            "buttons/classic",
            **context,
            can_void=is_on_question,
            shows_standings=phase.shows_points,
        )
    return screens.render(
        "buttons/pub_quiz",
        **context,
        can_void=phase == Phase.REVEAL,
        shows_standings=phase in {Phase.STANDINGS, Phase.ENDED},
        next_warning=pub_warnings.before_next(screens),
        void_warning=pub_warnings.before_void(screens),
        end_warning=pub_warnings.before_end(screens),
        has_tie=tie_breaks.can_be_asked(room) and team_totals.highest_tie(screens.snapshot.teams),
    )
