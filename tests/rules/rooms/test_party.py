from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trivia.rules.rooms import party
from trivia.rules.stop import Entry, together

LISTED = {"mole", "mouse"}
texts = st.sampled_from(["", "Mole", "Mouse", "Mink", "minks", "Marmot", "Otter"])


def sheet(words):
    entries = [
        Entry(w, w.lower(), w.lower(), w) if w.lower() in LISTED else Entry(w) for w in words
    ]
    return together.judge("M", words, entries)


sheets = st.lists(st.tuples(texts, texts).map(sheet), max_size=6)


@pytest.mark.parametrize("minutes", party.MINUTES)
@pytest.mark.parametrize("game", [party.EVERYTHING, *party.ROUND_SECONDS])
def test_a_party_takes_about_as_long_as_was_asked(game, minutes):
    games = list(party.plan(game, minutes, party.ROUND_SECONDS))
    assert abs(sum(map(party.ROUND_SECONDS.get, games)) - 60 * minutes) <= 45
    assert set(games) == ({game} if game in party.ROUND_SECONDS else set(party.ROUND_SECONDS))


@given(sheets, st.booleans())
def test_a_words_points_do_not_depend_on_who_answered_first(sheets, is_accepted):
    accepted = {name: is_accepted for names in together.identities(sheets) for name in names}
    scored = together.score(sheets, accepted)
    assert together.score(sheets[::-1], accepted) == scored[::-1]
    assert together.score(scored, accepted) == scored


@given(sheets)
def test_only_a_word_that_one_player_gave_earns_15(sheets):
    for column in zip(*together.score(sheets, {}), strict=True):
        times = Counter(word.text for word in column if word.verdict == "valid")
        for word in column:
            expected = 0 if word.verdict != "valid" else 15 if times[word.text] == 1 else 10
            assert word.points == expected


@given(st.integers(2, 40), st.integers(1, 6))
def test_every_word_is_put_to_someone_who_did_not_give_it(players, words_each):
    givers = {f"{seat}/{n}": {seat} for seat in range(players) for n in range(words_each)}
    ballots = together.deal_ballots(givers, range(players))
    assert {word for words in ballots.values() for word in words} == givers.keys()
    for seat, words in ballots.items():
        assert len(words) <= together.WORDS_ON_BALLOT
        assert not any(seat in givers[word] for word in words)


@pytest.mark.parametrize(
    ("yes", "no", "givers", "wins"),
    [(2, 1, 1, True), (1, 1, 1, False), (0, 0, 1, False), (0, 0, 2, True), (1, 2, 2, False)],
)
def test_a_vote(yes, no, givers, wins):
    assert together.wins_vote(yes, no, givers) == wins
