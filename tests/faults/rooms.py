"""A live room that goes question by question: its host and three phones."""

from tests.faults import teams
from tests.faults.browser import SHARE_SENT_TWICE, Browser, Violation
from trivia.rules.quizzes import MIN_SECONDS

CLASSIC = "room"
NICKNAMES = ("Ivy", "Jon", "Kim")
# The fields that open each kind of room, by its label.
OPTIONS = {
    CLASSIC: {},
    teams.CHOSEN: {"format": "teams"},
    teams.DEALT: {"format": "teams", "team_count": teams.FIRST_DEAL},
}


def phones(venue, rng):
    """A phone is its cookie, so the same phones come to every site."""
    return [Browser(venue, rng, name, {"device": f"phone-of-{name}"}) for name in NICKNAMES]


def create(host, label):
    # A short clock runs out during some outages. With none, a question outlasts them all.
    seconds = host.rng.choice([MIN_SECONDS, MIN_SECONDS, ""])
    return host.start(label, "/host/", rounds=3, seconds=seconds, reading=0, **OPTIONS[label])


def step(host, phones, page, label):
    """From the host's page: the next one, or None once the room has ended."""
    phase = page.find('data-phase="([^"]*)"')
    if phase == "ended":
        return None
    ledger, round = host.venue.ledger, int(page.field("step").partition("-")[0])
    if phase == "question":
        for phone in phones:
            _answer(phone, page.key, round, label)
        page = host.get(page.path)
        if page.field("step") != f"{round}-reveal":
            at = page.field("step")
            raise Violation(f"All have answered or were too late, but {page.path} is at {at}.")
        return page
    dealt = []
    if phase == "lobby":
        join(phones, page, label)
        if label == teams.CHOSEN:
            teams.choose(phones, page.key, label)
        elif label == teams.DEALT:
            dealt = teams.deal(host, phones, page.key)
    elif label != CLASSIC and round == 1:
        teams.adjust(host, page.key, label)
    move = ledger.open(label, page.key, f"next {round + 1}")
    page = host.submit(move, page, page.path, button="next", step=page.field("step"))
    for move in dealt:
        move.acknowledge()
    return page


def join(phones, lobby, label):
    pin = lobby.find(r"PIN <b>(\d+)")
    for phone in phones:
        page = phone.get(f"/join/?pin={pin}")
        if page.path == "/join/":
            move = phone.venue.ledger.open(label, lobby.key, f"seat {phone.name}")
            phone.submit(move, page, page.path, pin=pin, nickname=phone.name)


def own_page(phone, key):
    page = phone.get(f"/rooms/{key}/")
    if page.key != key:
        raise Violation(f"{phone.name} has lost their seat in room {key}.")
    return page


def send_answer(phone, move, page, expect, **fields):
    """Send it as the page's script does."""
    request = {"data": page.form(**fields), "headers": {"Accept": "application/json"}}
    if phone.send("POST", f"{page.path}answer/", expect, **request).status_code == 204:
        move.acknowledge()
    if phone.rng.random() < SHARE_SENT_TWICE:
        phone.send("POST", f"{page.path}answer/", expect, **request)


def _answer(phone, key, round, label):
    page = own_page(phone, key)
    if not page.choices:
        return  # It has answered already, or the time is up.
    text, choice = phone.pick(page)
    move = phone.venue.ledger.open(label, key, f"answer {round} of {phone.name}", text)
    # An answer is too late once the clock has run out. So is a repeat of the last phone's.
    send_answer(phone, move, page, {204, 409}, round=round, choice=choice)
