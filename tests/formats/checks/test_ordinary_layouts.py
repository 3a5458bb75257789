"""Further ways to give the key, and lookalikes that must not pass for them."""

import pytest

from tests.formats.readings import for_quiz

QUIZ = [("Capital of Peru?", 1), ("Capital of Chile?", 2), ("Capital of Cuba?", 3)]
CITIES = ["Lima", "Santiago", "Havana"]
LETTERED = "".join(f"{n}. {text}\na) Lima\nb) Santiago\nc) Havana\n\n" for text, n in QUIZ)
NUMBERED = "({n}){text}\n1: Lima\n2: Santiago\n3: Havana\n{key}\n"
TABLE = "| Q | Answer | Level |\n|---|---|---|\n"


def keys(text: str) -> list[str]:
    return [record.correct for record in for_quiz(text).records]


@pytest.mark.parametrize(
    "key",
    [
        "1. **Correct Answer: A.** It lies on the dry coast.\n2. Answer: B\n3. Answer: Havana",
        f"{TABLE}| Q1 | A | B |\n\n### Q2-Q3\n\n{TABLE}| Q2 | B ★ | C |\n| Q3 | C | A |",
    ],
)
def test_a_key_at_the_end(key: str) -> None:
    assert keys(f"{LETTERED}## Answers\n{key}\n") == CITIES


def test_only_a_far_shorter_list_may_follow_the_key() -> None:
    assert keys(f"{LETTERED}Answers\n1. a\n2. b\n3. c\n\n1. See the map\n") == CITIES
    assert not keys(f"{LETTERED}Answers\n1. a\n2. b\n3. c\n\n1. c\n2. a\n3. b\n")


def test_a_choice_said_again() -> None:
    text = "".join(f"{q}\n- Lima\n- Santiago\n- Havana\n* {CITIES[n - 1]}\n\n" for q, n in QUIZ)
    assert keys(text) == CITIES


@pytest.mark.parametrize(("given", "expected"), [("123", CITIES), ("012", []), ("111", [])])
def test_a_lone_number(given: str, expected: list[str]) -> None:
    text = "".join(NUMBERED.format(n=n, text=text, key=given[n - 1]) for text, n in QUIZ)
    assert keys(text) == expected


def test_hashes_and_bullets_pasted_from_word() -> None:
    text = "Peru?\n\uf0a7\tQuito\n\uf0a7\tLima ##\n\nCuba?\n\uf0a7\t## Havana\n\uf0a7\tLima\n"
    assert keys(text) == ["Lima", "Havana"]


@pytest.mark.parametrize("row", ["{},,{}", "{},,,{}", ",{},{}", "{},{},", "{}\t\t\t{}"])
def test_pairs_with_empty_columns(row: str) -> None:
    pairs = {"cat": "chat", "dog": "chien", "cow": "vache"}
    assert keys("\n".join(row.format(*pair) for pair in pairs.items())) == [*pairs.values()]


def test_true_or_false_before_the_points() -> None:
    text = "Ice floats on water;true;1\nThe sun is a planet;false;1\nBats can fly far;true;1\n"
    assert keys(text) == ["True", "False", "True"]


def test_uzbek_headings() -> None:
    assert keys("Savol,Qo'shimcha javob,To'g'ri javob\nPeru?,Quito,Lima\n") == ["Lima"]


def test_two_questions_that_run_together_get_a_warning() -> None:
    reading = for_quiz("Is it far?\n- Yes\n\nCapital of Peru?\n- Lima ✓\n- Quito\n")
    assert any("two questions" in str(warning) for warning in reading.warnings)
