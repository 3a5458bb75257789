import pytest

from tests.formats.readings import only_reason, questions, read_text


def test_a_question_may_have_several_lines_that_look_like_choices():
    reading = read_text(
        "Title\n\n#Q Finish:\r\n\r\nA cat\n^ sat\nA Sat\nB sat\n#Q Q?\n^ NO\nA no\nB ^"
    )
    assert questions(reading) == [("Finish:\n\nA cat", "sat", "Sat"), ("Q?", "no", "^")]
    assert not reading.skipped


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("#Q Q?\n^ c\nA a\nB b", "matches no choice"),
        ("#Q Q?\n^ AB\nA ab\nB Ab", "matches no choice"),
        ("#Q Q?\n^ a\nA a\nB a\nC b", "repeats"),
        ("#Q Q?\n^ a\n^ b\nA a\nB b", "several right"),
        ("#Q Q?\nA a\nB b", "no “^” line"),
        ("#Q Q?\n^ a\nA a\nand more\nB b", "Line 4"),
        ("#Q Q?\n^ a", "fewer than two"),
    ],
)
def test_a_doubtful_key_is_skipped(source, reason):
    assert reason in only_reason(source)


def test_a_question_without_its_mark_is_not_merged_into_the_one_before():
    reading = read_text("#Q One?\n^ a\nA a\nB b\n\nTwo?\n^ b\nA a\nB b\n")
    assert questions(reading) == [("One?", "a", "b")]
    assert [str(skipped.where) for skipped in reading.skipped] == ["line 6"]
