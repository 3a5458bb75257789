"""The short form of `scripts/faults`, and proof that its checks can fail."""

import re

from tests.faults import players
from tests.faults.ledger import Ledger, Move
from tests.faults.run import fault_run

NOTICED_AS = {
    "lost answer": "Lost: room",
    "repeated guess": "Counted twice",
    "repeated start": "Counted twice",
    "game score": "Score of game",
    "price score": "Price game",
    "summary": "Summary of game",
    "Score": "Score of Ann",
    "StopScore": "StopScore",
    "standing": "Standing",
    "report": "Report",
    "lost team answer": "Lost: pub quiz .*, answer",
    "changed team answer": "Lost: pub quiz .*, answer",
    "lost joker": "Lost: pub quiz .*, joker",
    "paper score": "Lost: pub quiz .*, paper",
    "lost adjustment": "Lost: pub quiz .*, adjustment",
    "repeated adjustment": "Counted twice: .*adjustment",
    "lost presses": "Lost: pub quiz .*, press at 2-asking",
    "repeated deal": "Counted twice .*'deal'",
    "moved player": "Lost: teams .*, team of Kim",
    "moved dealt player": "Lost: dealt teams .*, team of",
    "uneven deal": "Deal",
    "team answer's points": "Teams of pub",
    "answer sheet": "Answer sheets",
    "average": "Teams of teams",
    "joker": "Teams of pub",
    "paper left out": "Teams of pub",
    "adjustment left out": "Teams of pub",
    "places": "Teams of pub",
}


# One test, so that parallel test workers do not each make a run of their own.
def test_play_survives_kills_and_a_restore_and_tampering_is_noticed(tmp_path):
    with fault_run(tmp_path, kills=3, seed=1) as run:
        assert run.violations == []
        audits = run.site.read("tampering.audits")

    assert run.kills == 3
    assert run.acknowledged.keys() >= set(players.LABELS)
    killed, *restored = run.checked
    assert restored
    assert all(site.resumed for site in run.checked)
    assert audits.keys() == NOTICED_AS.keys()
    for name, audit in audits.items():
        found = audit["violations"] + killed.ledger.violations(audit["facts"])
        assert any(re.match(NOTICED_AS[name], violation) for violation in found), name


def test_a_teams_last_acknowledged_answer_must_stand():
    ledger = Ledger()
    first, second, _unanswered = (ledger.change("pub quiz", "A", "answer 1", x) for x in "xyz")
    first.acknowledge(), second.acknowledge()

    assert ledger.violations([("A", "answer 1", "y")]) == []
    assert ledger.violations([("A", "answer 1", "z")]) == []
    assert ledger.violations([("A", "answer 1", "x")]) == [f"Lost: {second}"]
    assert ledger.violations([]) == [f"Lost: {first}", f"Lost: {second}"]
    # A backup may be from before the change.
    assert ledger.violations([("A", "answer 1", "x")], began=second.sent_at) == []


def test_a_backup_must_be_of_one_moment():
    first, second = (
        Move("hangman", game, "guess 1", "e", sent_at=at, acknowledged_at=at + 1)
        for game, at in (("A", 10), ("B", 20))
    )
    ledger = Ledger([first, second])
    only_first, only_second = [("A", "guess 1", "e")], [("B", "guess 1", "e")]

    assert ledger.violations([], began=0, ended=30) == []
    assert ledger.violations(only_first, began=0, ended=30) == []
    assert ledger.violations(only_second, began=0, ended=30) == [f"Lost: {first}"]
    assert ledger.violations([], began=15, ended=30) == [f"Lost: {first}"]
    assert ledger.violations(only_first, began=0, ended=5) == [
        f"Stored before it was sent: {first}"
    ]
