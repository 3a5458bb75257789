import json
from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rules.kinds.strategies import WRITTEN, answers, form_for, kinds
from trivia.rules.errors import BadInput
from trivia.rules.kinds import KINDS
from trivia.rules.kinds.base import Written
from trivia.rules.questions import Card, grade

SCORED = [name for name, kind in KINDS.items() if kind.is_scored]
quick = settings(max_examples=40)
seeds = st.integers().map(Random)


def made(name, *correct, wrong=()):
    return KINDS[name].from_written(Written(correct, wrong)).dealt(Random(1))


def test_every_kind_is_tried_here():
    assert WRITTEN.keys() == KINDS.keys()


@pytest.mark.parametrize("name", [name for name in SCORED if not KINDS[name].takes_moves])
@quick
@given(data=st.data(), rng=seeds)
def test_the_solution_earns_full_credit(name, data, rng):
    copy = data.draw(kinds(name)).dealt(rng).shuffled(rng)
    assert copy.grade(copy.parse(form_for(copy, copy.solution_lines()))) == 1


@pytest.mark.parametrize("name", KINDS)
@quick
@given(data=st.data(), rng=seeds)
def test_an_answer_is_stored_and_graded_alike_in_every_copy(name, data, rng):
    listed = data.draw(kinds(name)).dealt(rng)
    copy, lines = listed.shuffled(rng), list(data.draw(answers(listed)))

    response = json.loads(json.dumps(copy.parse(form_for(copy, lines))))
    assert response == listed.parse(form_for(listed, lines))
    assert copy.describe(response) == listed.describe(response)
    credit = copy.grade(response)
    assert credit == listed.grade(response)
    assert 0 <= (credit or 0) <= 1
    assert name == "stop" or (credit is not None) == listed.is_scored


@pytest.mark.parametrize("name", KINDS)
@quick
@given(data=st.data(), rng=seeds)
def test_a_question_comes_back_from_storage_and_from_its_written_form(name, data, rng):
    kind = data.draw(kinds(name))
    kind.check()
    card = Card("Which?", kind=kind.dealt(rng)).reshuffled(rng)

    assert Card.from_json(json.loads(json.dumps(card.to_json()))) == card
    assert KINDS[name].from_written(kind.written()) == kind


@pytest.mark.parametrize("name", SCORED)
@quick
@given(data=st.data(), rng=seeds)
def test_any_form_is_graded_or_refused(name, data, rng):
    values = st.lists(st.sampled_from(["", "0", "1", "2", "9", "-1", "\0"]) | st.text(), max_size=4)
    posted = data.draw(
        st.dictionaries(
            st.sampled_from(["choice", "text", "place", "match", "letter", "word0", "stop"]), values
        )
    )
    card = Card("Which?", kind=data.draw(kinds(name)).dealt(rng))
    with suppress(BadInput):
        assert 0 <= grade(card, posted, 5).points <= 5


@pytest.mark.parametrize("count", [3, 4, 8])
def test_items_never_start_solved(count):
    order = made("order", *map(str, range(count)))
    pairs = made("match", *(f"item {n} -> {n}" for n in range(count)))
    for kind in (order, pairs):
        starts = [kind.shuffled(Random(seed)).shown for seed in range(200)]
        assert list(order.items) not in starts
        assert all({start[at] for start in starts} == set(order.items) for at in range(count))


def test_two_items_start_either_way_round_or_the_start_would_tell():
    kind = made("order", "a", "b")
    assert {"".join(kind.shuffled(Random(seed)).shown) for seed in range(20)} == {"ab", "ba"}


@pytest.mark.parametrize(
    ("kind", "lines", "credit", "points"),
    [
        (made("several", "a", "b", wrong=("x", "y", "z")), "a", Fraction(1, 2), 3),
        (made("several", "a", "b", wrong=("x", "y", "z")), "abx", Fraction(2, 3), 3),
        (made("several", "a", "b", wrong=("x", "y", "z")), "axy", 0, 0),
        (made("several", "a", "b", wrong=("x", "y", "z")), "abxyz", 0, 0),
        (made("several", "a", "b"), "ab", 1, 5),
        (made("order", *"abcde"), "abced", Fraction(3, 5), 3),
        (made("order", *"abcde"), "bcdea", 0, 0),
        (made("match", "a -> 1", "b -> 2", "c -> 1"), ["a → 1"] * 3, Fraction(2, 3), 3),
    ],
)
def test_partial_credit(kind, lines, credit, points):
    verdict = grade(Card("Which?", kind=kind), form_for(kind, list(lines)), 5)
    assert (verdict.credit, verdict.points, verdict.is_correct) == (credit, points, credit == 1)


def test_an_item_left_unpaired_is_just_not_right():
    kind = made("match", "cow -> calf", "dog → puppy")
    verdict = grade(Card("Pair", kind=kind), {"match": [str(kind.shown.index("calf")), ""]}, 10)
    assert (verdict.points, verdict.given) == (5, "cow → calf; dog → ?")


@pytest.mark.parametrize(
    ("name", "written", "problem"),
    [
        ("several", Written((), ("a", "b")), "None of its choices"),
        ("several", Written(("a",), ("a ",)), "twice"),
        ("poll", Written(("a",)), "fewer than two"),
        ("order", Written(tuple("abcdefghi")), "two to eight items, and has 9"),
        ("order", Written(("a", "b\nc")), "on one line"),
        ("match", Written(("cow calf", "a -> b")), "“cow calf” is not a pair"),
        ("match", Written(("a -> b -> c", "d -> e")), "two arrows"),
        ("match", Written(("a -> x", "b -> x")), "same match"),
        ("typed", Written(("a",), ("b",)), "cannot have wrong answers"),
        ("typed", Written(("a",), switches=("exact", "forgives typos")), "cannot both"),
        ("number", Written(("5 or 6",)), "not a number"),
        ("number", Written(("1990-1995",)), "not a number"),
        ("number", Written(("1,000",)), "may mean 1 or 1000"),
        ("number", Written(("2.500",)), "may mean 2.5 or 2500"),
        ("number", Written(("5 ± -1",)), "cannot be negative"),
        ("number", Written(("5 m ± 1 cm",)), "not a number of m"),
        ("slide", Written(("a",)), "no answers"),
        ("price", Written(("3.499",)), "up to two decimals"),
        ("price", Written(("1,250",)), "may mean 1.25 or 1250"),
        ("price", Written(("3", "4")), "needs one price"),
        ("stop", Written(), "one to eight categories"),
        ("stop", Written(("Animal",), unit="Sch"), "one letter"),
        ("stop", Written(("Animal",), ("Country",)), "no wrong answers"),
        ("hangman", Written(("?!",)), "at least one letter"),
        ("hangman", Written(("cat", "dog")), "one word or phrase"),
    ],
)
def test_a_malformed_question_is_refused_by_its_cause(name, written, problem):
    with pytest.raises(BadInput, match=problem):
        KINDS[name].from_written(written).check()
