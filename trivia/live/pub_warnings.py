"""What a pub quiz's host should know before a press that is hard to take back."""

from django.utils.translation import gettext as _

from trivia.live.screens import Screens
from trivia.live.standings import PODIUM_PLACES
from trivia.models import Adjustment
from trivia.rules.rooms import Phase
from trivia.services.sittings import distinct_answers, team_totals

NAMES_SHOWN = 5


def before_next(screens: Screens) -> str:
    if screens.phase == Phase.MARKING:
        return " ".join(filter(None, [_unmarked(screens), _missing_from_paper(screens)]))
    return before_end(screens) if screens.phase == Phase.STANDINGS else ""


def before_end(screens: Screens) -> str:
    if screens.phase == Phase.ENDED or screens.room.rounds_counted < screens.room.rounds:
        return ""
    tied = team_totals.highest_tie(screens.snapshot.teams)
    if not tied or tied[0].place > PODIUM_PLACES:
        return ""
    return _("Teams are tied on the podium. A tie-break can settle that only before the end.")


def before_void(screens: Screens) -> str:
    if screens.phase == Phase.REVEAL and _paper_scores(screens):
        return _("Paper scores do not change when a question is voided. Correct them under Teams.")
    return ""


def _unmarked(screens: Screens) -> str:
    if distinct_answers.has_unmarked(screens.room, screens.rounds_to_mark):
        return _("Some answers are not marked, and earn nothing until they are.")
    return ""


def _missing_from_paper(screens: Screens) -> str:
    room = screens.room
    tables = room.teams.present().filter(is_added_by_host=True, seats=None).order_by("name_key")
    if room.tied_teams:
        missing = tables.filter(pk__in=room.tied_teams).exclude(answers__round=room.round)
    else:
        missing = tables.exclude(pk__in=_paper_scores(screens))
    names = ", ".join(team.name for team in missing[:NAMES_SHOWN])
    return _("Nothing is entered yet for: %s.") % names if names else ""


def _paper_scores(screens: Screens) -> list[int]:
    """The ids of the teams that have a paper score in this section."""
    scores = Adjustment.objects.filter(section=screens.context["section"].number)
    return list(scores.filter(team__in=list(screens.teams)).values_list("team", flat=True))
