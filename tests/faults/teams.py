"""The moves that make a room's teams, and the host's adjustments.

A room may be resumed anywhere, so each function leaves out the moves that the ledger already has.
"""

CHOSEN, DEALT, PUB = "teams", "dealt teams", "pub quiz"
TEAM_OF = {"Ivy": "Owls", "Jon": "Owls", "Kim": "Bats"}
# Phones are dealt into this many teams as they join. The host then deals them again.
FIRST_DEAL, SECOND_DEAL = 3, 2


def submit_once(browser, label, path, slot, value, fields, action=""):
    """`fields` is given the page at `path`, and returns what to post to its `action`."""
    ledger, key = browser.venue.ledger, path.split("/")[2]
    if not ledger.sent(key, slot):
        page = browser.get(path)
        form = fields(page)
        browser.submit(ledger.open(label, key, slot, value), page, path + action, **form)


def choose(phones, key, label):
    """A team's first player makes it, and the next picks it."""
    for phone in phones:
        team = TEAM_OF[phone.name]

        def fields(page, team=team):
            offered = page.all(rf'name="team" value="(\d+)"[^>]*>{team}<')
            return {"team": offered[0]} if offered else {"team_name": team}

        submit_once(phone, label, f"/rooms/{key}/", f"team of {phone.name}", team, fields, "seat/")


def deal(host, phones, key):
    """Returns a move for the team that each phone is shown, which starting the quiz must keep."""
    form = {"action": "deal", "team_count": SECOND_DEAL}
    submit_once(host, DEALT, f"/host/{key}/teams/", "deal", SECOND_DEAL, lambda _page: form)
    shown = {p.name: p.get(f"/rooms/{key}/").find('data-part="team">(.*?)<') for p in phones}
    return [host.venue.ledger.open(DEALT, key, f"team of {n}", team) for n, team in shown.items()]


def paths(host, key):
    """The host's page for each team, by its name."""
    page = host.get(f"/host/{key}/teams/")
    return {name: f"{page.path}{pk}/" for pk, name in page.all(r'href="(\d+)/"><bdi>(.*?)<')}


def adjust(host, key, label):
    team, path = host.rng.choice(sorted(paths(host, key).items()))
    points = host.rng.choice([-3, -1, 2, 5])
    form = {"action": "adjust", "points": points, "reason": "A ruling"}
    submit_once(host, label, path, "adjustment", [team, points], lambda _page: form)
