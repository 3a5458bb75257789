"""The screen that the audience sees. It has the host's buttons until a remote takes them over."""

from trivia.live import host_buttons, lobby, standings
from trivia.live.screens import Parts, Screens
from trivia.rules.rooms import Phase
from trivia.services.sittings import team_totals


def parts(screens: Screens) -> Parts:
    has_remote = screens.room.has_remote
    return {
        "door": screens.render("big_screen/door"),
        "clock": screens.clock,
        "tally": tally(screens),
        "stage": screens.render(f"big_screen/{screens.stage}", **on_stage(screens)),
        "controls": screens.render("buttons/with_remote")
        if has_remote
        else host_buttons.of(screens),
    }


def tally(screens: Screens) -> str:
    room = screens.room
    if screens.phase != Phase.QUESTION:
        return ""
    if not room.is_pub_quiz:
        return screens.render(
            "big_screen/tally", answered=screens.answered, expected=screens.seated
        )
    answered = set(room.answers.filter(round=room.round).values_list("team", flat=True))
    playing = set(teams_on_phones(screens))
    return screens.render(
        "big_screen/tally", answered=len(answered & playing), expected=len(playing)
    )


def teams_on_phones(screens: Screens) -> list[int]:
    """The pub teams from whose phones an answer to this question can come."""
    room = screens.room
    seated = set(room.seats.present().values_list("team", flat=True).distinct())
    return [pk for pk in room.tied_teams or screens.teams if pk in seated and pk in screens.teams]


def on_stage(screens: Screens) -> dict[str, object]:
    room, phase = screens.room, screens.phase
    if phase == Phase.LOBBY:
        return {**lobby.arrivals(screens), "team_count": len(screens.teams)}
    if phase == Phase.SECTION and room.is_pub_quiz:
        number = screens.context["section"].number
        return {"jokers": [team.name for team in screens.teams.values() if team.joker == number]}
    if not phase.shows_points:
        return {"starts_clip": True, "tied": tied_names(screens)}
    if phase == Phase.REVEAL and room.is_pub_quiz:
        return {"guesses": _guesses(screens)}
    return standings.of(screens.snapshot, shows_everyone=room.shows_everyone)._asdict()


def tied_names(screens: Screens) -> list[str]:
    return [screens.teams[pk].name for pk in screens.room.tied_teams if pk in screens.teams]


def _guesses(screens: Screens) -> list[tuple[str, object, bool]]:
    """Each team in a tie-break, with its guess and whether that won."""
    room, answers = screens.room, screens.snapshot.answers
    if not room.tied_teams:
        return []
    return [
        (screens.teams[pk].name, guess, pk in answers and answers[pk].credit == 1)
        for pk, guess in team_totals.guesses(room, room.round).items()
        if pk in screens.teams
    ]
