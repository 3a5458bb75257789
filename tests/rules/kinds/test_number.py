from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trivia.rules.errors import BadInput
from trivia.rules.kinds.base import Written
from trivia.rules.kinds.number import Number
from trivia.rules.text import numbers


def read(text, mark=".", unit=""):
    return Number("1", unit=unit).parse({"text": [text], "decimal_mark": [mark]})


@pytest.mark.parametrize("mark", ".,")
@pytest.mark.parametrize(
    ("expected", "texts"),
    [
        ("3.5", ["3.5", "3,5", "7/2", "3 1/2", "3½", "+3.50", "35e-1", "٣.٥", "３.５"]),
        ("-3", ["-3", "−3", "- 3", "–3", "-3."]),
        ("1000", ["1 000", "1\u202f000", "1'000", "1e3", "1E+3", "10³", "1 x 10^3", "1×10³"]),
        ("1234567.5", ["1,234,567.5", "1.234.567,5", "1 234 567,5", "12,34,567.5"]),
        ("0.125", ["0,125", "0.125", ".125", ",125"]),
        ("1234.567", ["1234,567", "1234.567"]),
        ("1/3", ["1/3", "2 / 6"]),
        ("6.022e23", ["6,0220e23"]),
    ],
)
def test_numbers_as_people_type_them(expected, texts, mark):
    assert {read(text, mark) for text in texts} == {expected}


def test_the_language_settles_a_mark_before_three_digits():
    assert [read("1,000", "."), read("1.000", ".")] == ["1000", "1"]
    assert [read("1,000", ","), read("1.000", ",")] == ["1", "1000"]


@pytest.mark.parametrize(
    ("text", "unit"),
    [("5 m/s²", "m/s²"), ("5m/s^2", "m/s²"), ("$5", "$"), ("5 Metres", "metres"), ("5eV", "eV")],
)
def test_the_unit_may_be_typed_or_not(text, unit):
    assert read(text, unit=unit) == read("5", unit=unit) == "5"


@pytest.mark.parametrize(
    "text",
    ["five", "5 km", "5 MW", "1/0", "1,2,3", "1 2", "--5", "5-3", "nan", "1e999999999", "9" * 99],
)
def test_anything_else_is_refused(text):
    with pytest.raises(BadInput):
        read(text, unit="mW")


@given(st.text("0123456789.,-+/eE ×^'½²٣m", max_size=12), st.sampled_from([".", ",", ""]))
def test_what_is_read_is_written_so_that_it_reads_the_same(text, mark):
    try:
        value = numbers.read(text, mark, "m")
    except BadInput:
        return
    assert Fraction(numbers.write(value)) == value


@pytest.mark.parametrize(
    ("typed", "credit"), [("9.86", 1), ("9.76", 1), ("9.861", 0), ("-9.81", 0)]
)
def test_the_tolerance_includes_its_ends(typed, credit):
    assert Number("9.81", "0.05").grade(typed) == credit


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ("9.81 ± 0.05", Number("9.81", "0.05")),
        ("9,81 +/- 0,05 m/s²", Number("9.81", "0.05", "m/s2")),
        ("200 kg +- 5%", Number("200", "10", "kg")),
        ("-40 ± 10%", Number("-40", "4")),
        ("50% ± 5%", Number("50", "5", "%")),
        ("3.142", Number("3.142")),
    ],
)
def test_an_authors_answer(entry, expected):
    found = Number.from_written(Written((entry,)))
    assert (found.target, found.tolerance) == (expected.target, expected.tolerance)
    assert numbers.is_same_unit(found.unit, expected.unit)


def test_the_closest_answers_share_a_contest():
    assert Number("100").winners(["90", "110", "111", "-100"]) == ["90", "110"]
