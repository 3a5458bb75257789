"""A pub quiz of two sections: a team on two phones, a team on one, and a table on paper."""

from tests.faults import rooms, teams
from tests.faults.browser import Violation
from tests.faults.teams import PUB, TEAM_OF

PAPER = "Quills"
SECTIONS, SECTION_LENGTH = 2, 2
# Who plays their team's joker, by section.
JOKERS = {1: "Jon", 2: "Kim"}
QUESTION = r'<h\d class="question[^>]*>(.*?)</h\d>'


def create(host, label):
    offered = host.get("/host/").all('name="categories" value="([^"&]*)"')
    options = {"categories": host.rng.sample(offered, SECTIONS), "format": "pub"}
    return host.start(label, "/host/", rounds=SECTIONS * SECTION_LENGTH, **options)


def step(host, phones, page, label):
    """From the host's page: the next one, or None once the room has ended."""
    key, at = page.key, page.find('data-step="([^"]*)"')
    round, phase = int(at.partition("-")[0]), at.partition("-")[2]
    section, button = (round - 1) // SECTION_LENGTH + 1, "next"
    if phase == "ended":
        return None
    if phase == "lobby":
        rooms.join(phones, page, label)
        teams.choose(phones, key, label)
        form = {"action": "add", "name": PAPER}
        teams.submit_once(host, label, f"{page.path}teams/", f"team {PAPER}", True, lambda _: form)
    elif phase == "section":
        _play_joker(next(each for each in phones if each.name == JOKERS[section]), key, section)
    elif phase == "asking":
        for phone in phones:
            _answer(phone, key, round)
        if round % SECTION_LENGTH == 0:
            _answer(phones[0], key, round - 1)
            button = "close"
    elif phase == "marking":
        _enter_paper_score(host, key, section)
        teams.adjust(host, key, label)
    move = host.venue.ledger.open(label, key, f"press at {at}")
    return host.submit(move, page, page.path, button=button, step=at)


def _play_joker(phone, key, section):
    slot, form = f"joker of {TEAM_OF[phone.name]}", {"joker": section}
    teams.submit_once(phone, PUB, f"/rooms/{key}/", slot, section, lambda _page: form, "seat/")


def _answer(phone, key, round):
    """Give the team's answer, or change it to one that the team has not given before."""
    ledger, slot = phone.venue.ledger, f"answer {round} of {TEAM_OF[phone.name]}"
    page = rooms.own_page(phone, key)
    question = page.part(f'id="question-{round}".*?</form>')
    earlier, choices = [move.value for move in ledger.sent(key, slot)], question.choices
    shown = question.all(r'is-picked" name="choice" value="(\d+)"')
    if shown != [str(choices[text]) for text in earlier[-1:]]:
        raise Violation(f"{page.path} shows {phone.name} {shown} for {slot}, after {earlier}.")
    if fresh := [text for text in choices if text not in earlier]:
        # Half the first answers are guesses, which leaves a teammate something to put right.
        text = phone.choose(question.find(QUESTION), fresh)
        if not earlier and phone.rng.random() < 0.5:
            text = phone.rng.choice(fresh)
        move = ledger.change(PUB, key, slot, text)
        rooms.send_answer(phone, move, page, {204}, round=round, choice=choices[text])


def _enter_paper_score(host, key, section):
    points = host.rng.randint(1, SECTION_LENGTH)
    path, form = teams.paths(host, key)[PAPER], {"action": "paper", f"section_{section}": points}
    teams.submit_once(host, PUB, path, f"paper {section} of {PAPER}", points, lambda _page: form)
