from fractions import Fraction
from math import inf

from hypothesis import given, seed
from hypothesis import strategies as st

from trivia.rules.kinds.number import Number
from trivia.rules.rooms import teams
from trivia.rules.rooms.pub_quiz import MAX_SECTION_LENGTH, Section, sections_of
from trivia.rules.standings import shared_places

POINTS = st.dictionaries(st.integers(0, 9), st.integers(-2, 3))
RANKS = st.dictionaries(st.integers(0, 9), st.sampled_from([0, 1, 2, inf]))


@seed(1)
@given(POINTS)
def test_without_tie_breaks_teams_are_placed_as_players_are(points):
    assert list(teams.places(points).values()) == shared_places(sorted(points.values())[::-1])


@seed(1)
@given(POINTS, st.lists(RANKS, max_size=3))
def test_a_tie_break_never_beats_a_point(points, tie_breaks):
    places = teams.places(points, tie_breaks)
    assert all(places[a] < places[b] for a in points for b in points if points[a] > points[b])


def test_a_tie_break_says_nothing_of_a_team_that_was_not_in_it():
    assert teams.places({1: 5, 2: 5}, [{1: 1, 2: 0}]) == {2: 1, 1: 2}
    assert teams.places({1: 5, 2: 5, 3: 5}, [{1: 1, 2: 0}]) == {1: 1, 2: 1, 3: 1}


def test_guesses_are_ranked_by_distance_on_either_side():
    guesses = {1: "90", 2: "110", 3: None, 4: "101", 5: "-5"}
    assert teams.rank_guesses(Number("100"), guesses) == {4: 0, 1: 1, 2: 1, 5: 3, 3: inf}


@seed(1)
@given(st.integers(0, 1000), st.integers(1, 50))
def test_equal_players_earn_the_same_in_a_team_of_any_size(points, size):
    assert teams.average(points * size, [0] * size + [2], round=1) == points


def test_an_average_is_rounded_once():
    card = teams.Scorecard(dict.fromkeys([1, 2, 3], Fraction(1000, 3)))
    assert card.total([Section(1, "", 1, 3)], last_round=3) == 1000


@seed(1)
@given(
    st.lists(st.tuples(st.sampled_from(["", "", "A", "B"]), st.booleans()), min_size=1, max_size=80)
)
def test_sections_cover_every_question_once(questions):
    sections = sections_of("Quiz", questions)
    rounds = [r for each in sections for r in each.rounds]
    assert rounds == sorted(set(rounds))
    assert rounds[-1] == len(questions)
    assert {r for r, (_, is_answered) in enumerate(questions, 1) if is_answered} <= set(rounds)
    assert [each.number for each in sections] == list(range(1, len(sections) + 1))
    assert all(0 < len(each.rounds) <= MAX_SECTION_LENGTH for each in sections)


def test_slides_alone_make_no_section_and_a_long_one_is_cut_evenly():
    slides = [("", False), ("Birds", True), ("Interval", False), ("Cats", True), ("Bye", False)]
    assert sections_of("Quiz", slides) == [(1, "Birds", 2, 2), (2, "Cats", 4, 5)]
    assert sections_of("Quiz", [("", True)] * 31) == [
        (1, "Quiz (1)", 1, 16),
        (2, "Quiz (2)", 17, 31),
    ]
