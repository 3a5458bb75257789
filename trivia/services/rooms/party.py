"""Play with friends: a room of the site's own games that runs itself, and whose host plays too."""

from collections import Counter
from datetime import datetime
from typing import TYPE_CHECKING, NamedTuple, cast

from django.db import transaction
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from trivia.games import GAMES
from trivia.models import ListedQuestion, QuestionList, Room, User
from trivia.rules.errors import BadInput
from trivia.rules.questions import Card
from trivia.rules.rooms import DEFAULT_READING, DEFAULT_SECONDS
from trivia.rules.rooms import party as rules
from trivia.services import lists
from trivia.services.accounts import hosts
from trivia.services.rooms import opening
from trivia.services.rooms.players import seating
from trivia.services.site import idempotency, rate_limits
from trivia.services.sittings import quotas
from trivia.services.sittings.locks import lock

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

# This many of the host's latest rounds are not asked again, as long as there are others.
RECENT_ROUNDS = 100


class Party(NamedTuple):
    title: "StrOrPromise"
    tagline: "StrOrPromise"


PARTIES = {
    rules.EVERYTHING: Party(_("A bit of everything"), _("All four games, one after another.")),
    "clues": Party(_("Clue race"), _("Answer fast. Buy a clue, or dare to go without.")),
    "stop": Party(_("Stop!"), _("One letter. Fill every field first, and call Stop!")),
    "price": Party(_("Closest price"), _("What does it cost? The nearest guess wins.")),
    "hangman": Party(_("Hangman race"), _("One word for all. Every miss costs points.")),
}


@transaction.atomic
def start(
    host: User,
    device: str,
    network: str,
    now: datetime,
    *,
    game: str,
    minutes: int,
    nickname: str = "",
    after: Room | None = None,
    idempotency_key: str = "",
) -> Room:
    """Open the room, with the players of the room `after`, and seat the host's device in it."""
    if not hosts.may_host_party(host):
        raise hosts.refusal()
    key = idempotency.row_key(host, idempotency_key, "party", game, minutes)
    if opened := opening.lock_and_find_repeat(host, key, after):
        return opened
    quotas.check_can_open(host, now)
    rate_limits.NEW_PARTIES.consume(network, now)
    question_list, dealt = QuestionList.objects.create(), _deal(host, game, minutes)
    lists.fill(question_list, dealt)
    room = Room(
        key=key,
        owner=host,
        group=opening.group_kept(host, after),
        title=str(PARTIES[game].title),
        question_list=question_list,
        rounds=len(dealt),
        seconds=DEFAULT_SECONDS,
        reading=DEFAULT_READING,
        sells_clues=True,
        runs_itself=True,
        party=game,
        minutes=minutes,
    )
    opening.open_room(room, now, after)
    seating.seat_host(room, device, nickname, now)
    return room


@transaction.atomic
def again(room: Room, device: str, network: str, now: datetime) -> Room:
    """The same game for as long, with the same players."""
    room = lock(room)  # A guest who signs in gives the room another owner.
    host, minutes = cast(User, room.owner), room.minutes or rules.DEFAULT_MINUTES
    return start(host, device, network, now, game=room.party, minutes=minutes, after=room)


def languages_asked() -> set[str]:
    hooks = (GAMES[game].optional_hook("party_languages") for game in rules.ROUND_SECONDS)
    return {language for hook in hooks if hook for language in hook()}


def _deal(host: User, game: str, minutes: int) -> list[tuple[int | None, Card]]:
    hosted = ListedQuestion.objects.filter(question_list__sitting__owner=host).order_by("-pk")
    recent = [_identity(each.card) for each in hosted[:RECENT_ROUNDS]]
    wanted = Counter(rules.plan(game, minutes, rules.ROUND_SECONDS))
    candidates = {
        name: _candidates(name, 2 * count + len(recent), recent) for name, count in wanted.items()
    }
    plan = rules.plan(game, minutes, [name for name in candidates if candidates[name]])
    dealt = [candidates[name].pop() for name in plan if candidates[name]]
    if not dealt:
        raise BadInput(gettext_noop("This site has nothing to ask in that game. Pick another."))
    return dealt


def _candidates(game: str, count: int, recent: list[object]) -> list[tuple[int | None, Card]]:
    """Up to that many rounds of the game. Those asked least recently come last."""

    def age(dealt: tuple[int | None, Card]) -> tuple[int, int]:
        identity = _identity(dealt[1])
        return recent.index(identity) if identity in recent else len(recent), len(dealt[1].clues)

    return sorted(GAMES[game].hook("deal_for_party")(count), key=age)


def _identity(card: Card) -> object:
    return card.text, card.correct, card.kind.written().unit
