from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rules.kinds.strategies import kinds
from trivia.rules.kinds import Choice, Slide, Stop, Typed
from trivia.rules.questions import Card
from trivia.rules.quizzes import paper

seeds = st.text("abc123", max_size=8)
# Q is a question, S a slide, and H a question under a new heading.
outlines = st.text("QQSH", min_size=1, max_size=14)


def items_of(sheet):
    return [item for section in sheet.sections for item in section.items]


def both_versions(kind, seed):
    entries = [("", Card("?", kind=kind.dealt(Random(seed))))]
    return items_of(paper.version_a(entries)) + items_of(paper.version_b(entries, seed))


def entries_of(outline):
    question = Choice(("x", "y", "z"), 0)
    return [
        (f"Part {at}" * (mark == "H"), Card(str(at), kind=Slide() if mark == "S" else question))
        for at, mark in enumerate(outline)
    ]


def order_of(sheet):
    return [int(item.card.text) for item in items_of(sheet)]


@pytest.mark.parametrize("name", ["choice", "several", "order", "match"])
@settings(max_examples=60)
@given(data=st.data(), seed=seeds)
def test_the_keys_letters_spell_what_the_author_wrote(name, data, seed):
    kind = data.draw(kinds(name))
    right = list(kind.written().correct)
    for item in both_versions(kind, seed):
        picked = [dict(item.choices)[letter] for letter, _ in item.key]
        if name == "match":
            pairs = list(zip(item.card.kind.items, picked, strict=True))
            assert [f"{left} -> {match}" for left, match in pairs] == right
            assert [text for _, text in item.key] == [f"{left} → {match}" for left, match in pairs]
        else:
            assert [text for _, text in item.key] == picked
            assert sorted(picked) == sorted(right) if name == "several" else picked == right


@given(seeds)
def test_the_right_letter_differs_between_versions(seed):
    a, b = both_versions(Choice(("x", "y", "z"), 0), seed)
    assert a.key[0][0] != b.key[0][0]


@given(seeds)
def test_what_must_be_alike_in_both_versions_is(seed):
    a, b = both_versions(Choice(("False", "True"), 0), seed)
    assert a.choices == b.choices == [("a", "True"), ("b", "False")]
    a, b = both_versions(Stop(("Town",)), seed)
    assert a.card.kind.letter == b.card.kind.letter != ""


@given(outlines, seeds)
def test_questions_stay_in_their_section_and_with_their_slide(outline, seed):
    entries = entries_of(outline)
    a, b = paper.version_a(entries), paper.version_b(entries, seed)
    assert order_of(a) == list(range(len(outline)))
    assert b == paper.version_b(entries, seed)

    def contexts(sheet):
        found = {}
        for section in sheet.sections:
            slide = before = None
            for item in section.items:
                if item.number:
                    found[item.card.text] = (section.title, slide, slide == before and slide)
                else:
                    slide = item.card.text
                before = item.card.text
        return {text: tuple(each or None for each in context) for text, context in found.items()}

    assert contexts(a) == contexts(b)
    assert sorted(order_of(b)) == order_of(a)
    numbers = [item.number for item in items_of(b) if item.number]
    assert numbers == list(range(1, len(outline.replace("S", "")) + 1))


@given(st.integers(2, 12), seeds)
def test_no_question_has_the_same_number_in_both_versions(length, seed):
    order = order_of(paper.version_b(entries_of("Q" * length), seed))
    assert all(at != question for at, question in enumerate(order))


def test_slides_move_only_if_nothing_else_can():
    assert order_of(paper.version_b(entries_of("SQQQSQ"), "")) == [0, 1, 3, 2, 4, 5]
    assert order_of(paper.version_b(entries_of("SQSQS"), "")) == [2, 3, 0, 1, 4]


def test_an_answer_sheet_numbers_each_section_from_one_and_skips_slides():
    sheet = paper.answer_sheet("Tonight", entries_of("QSQHQ"))
    outline = [(each.title, [item.number for item in each.items]) for each in sheet.sections]
    assert outline == [("Tonight", [1, 2]), ("Part 3", [1, 2])]
    assert sheet.points == 20


def test_the_code_is_the_same_whatever_language_the_page_is_printed_in():
    cards = [Card("?", kind=Typed(("Paris",)).in_language(code)) for code in ("en", "de")]
    worksheet, key = (paper.version_a([("", card)]) for card in cards)
    assert worksheet.code == key.code
