"""What other tools put around a typed question is no choice, and no part of its text."""

import pytest

from tests.formats.readings import for_quiz, found

PERU = ("Capital of Peru?", "Lima", {"Lima", "Quito"})
CHILE = ("Capital of Chile?", "Santiago", {"Lima", "Santiago"})


@pytest.mark.parametrize(
    ("setting", "above", "below"),
    [
        ("Title: Peru\nPoints: 2\n", "... It is on the coast.\n+ Yes.\n- No.\n", "... Why?\n"),
        ("", "+   Yes.\n-   No.\n", ""),
        ("Type: MC\n", "~ Yes.\n@ No.\n", "@ Why?\n"),
    ],
)
def test_feedback_is_left_out(setting, above, below):
    text = f"1. Capital of Chile?\na) Lima\n*b) Santiago\n\n{setting}2. Capital of Peru?\n{above}"
    text += f"a) Quito\n{below}*b) Lima\n{below}"
    assert found(text) == [CHILE, PERU]
    assert for_quiz(text).records[1].explanation == (
        "It is on the coast." if "..." in above else ""
    )
    assert for_quiz(text).cautions == []


@pytest.mark.parametrize("stem", ["Which holds?\n- Owls hoot.\n- Cats bark.", "Lima is\n... what?"])
def test_a_list_or_the_rest_of_a_sentence_is_no_feedback(stem):
    assert found(f"## 1. {stem}\n*a) x\nb) y")[0][0] == stem
    assert found(f"1. {stem}\n*a) x\nb) y\n2. Why?\n*a) x\nb) y")[0][0] == stem


def test_text2qti_answers_to_type():
    text = "Quiz title: Mixed\n\n1. Who?\n... He is old.\n* Santa\n* Saint Nick\n\nPoints: 1\n"
    text += "2. Half of 10?\n= 5\n\nPoints: 1\n3. Root of 2?\n= [1.41, 1.42]\n"
    assert [(each.text, each.correct) for each in for_quiz(text).records] == [
        *(("Who?", "Santa\nSaint Nick"), ("Half of 10?", "5"), ("Root of 2?", "1.415 ± 0.005"))
    ]


def test_starred_bullets_are_otherwise_no_answers():
    assert len(for_quiz("1. Who?\n* Santa\n* Nick\n2. Why?\n*a) x\nb) y").records) == 1


@pytest.mark.parametrize("at_end", [True, False])
def test_examview(at_end):
    asked = [
        "1. Capital of Peru?\na. Quito\nb. Lima\n",
        "2. Capital of Chile?\na. Santiago\nb. Lima\n",
    ]
    keys = ["ANS: B\tPTS: 1\tDIF: Easy\nTOP: Capitals\n\n", "ANS: A PTS: 1\n"]
    text = "".join(question + key for question, key in zip(asked, keys, strict=True))
    if at_end:
        text = "____ " + "\n____ ".join(asked)
        text += f"\nAnswer Section\n\nMULTIPLE CHOICE\n\n1. {keys[0]}2. {keys[1]}"
    assert found(text) == [PERU, CHILE]
