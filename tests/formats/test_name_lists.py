import pytest
from hypothesis import given
from hypothesis import strategies as st

from trivia.formats import name_lists
from trivia.rules import groups, nicknames
from trivia.rules.errors import BadInput

BOTH = ["Ann Smith", "Zoë O'Neil"]


@pytest.mark.parametrize(
    "text",
    [
        "Ann Smith\nZoë O'Neil",
        "\ufeff\r\n  Ann\xa0 Smith \r\n\r\n\u200eZoe\u0308 O'Neil\r\n\t\r\n",
        "Names:\rAnn Smith\rZoë O'Neil",
        "1. Ann Smith\n2) Zoë O'Neil",
        "1 Ann Smith\n2 Zoë O'Neil",
        "•\tAnn Smith\n•\tZoë O'Neil",
        "- Ann Smith,\n- Zoë O'Neil",
        "Ann Smith <ann@example.org>;\nZoë O'Neil",
        "Ann Smith, ann@example.org\nZoë O'Neil, zoe@example.org",
        '"Ann\nSmith"\n"Zoë O\'Neil"',
        "Ann\tSmith\nZoë\tO'Neil",
        "Ann,Smith\nZoë,O'Neil",
        "1\tAnn\tSmith\tF\tann@example.org\n2\tZoë\tO'Neil\tF\t",
        "s123\tAnn Smith\t7B\ns124\tZoë O'Neil\t7B",
        "\tSurname\tFirst name\tHouse\n1\tSmith\tAnn\tRed\n2\tO'Neil\tZoë\tBlue",
        "Class 7B\n\nStudent ID\tStudent name\tTutor\n1\tAnn Smith\tMr X\n2\tZoë O'Neil\tMr X",
        "Student's surname\tStudent first name\nSmith\tAnn\nO'Neil\tZoë",
        "Name;Vorname\nSmith;Ann\nO'Neil;Zoë",
        "Name,Surname\nAnn,Smith\nZoë,O'Neil",
        "Name\tSurname\nAnn Smith\tSmith\nZoë O'Neil\tO'Neil",
        "Imię\tAdres\nAnn Smith\ta@example.org\nZoë O'Neil\tz@example.org",
        "Name\tMark\nAnn Smith\t3\nName\tMark\nZoë O'Neil\t4\nTotal\t7",
    ],
)
def test_a_list_reads_the_same_however_it_was_pasted(text):
    assert name_lists.read(text).names == BOTH


@pytest.mark.parametrize(
    "names",
    [
        ["Smith, Ann", "O'Neil, Zoë"],
        ["Eat, Drink, Win", "4 Non Blondes", "Team", "Table 9", 'The "A" Team', "Quiz @ Home"],
        ["Team 1", "Team 2"],
        ["Child, Ann", "Last, Bo"],
        ["1001", "1002"],
        ["王芳", "محمد علي", "🦉"],
    ],
)
def test_what_may_be_a_name_stays_as_it_is(names):
    assert name_lists.read("\n".join(names)) == (names, [])


@pytest.mark.parametrize(
    "heading", ["Schüler", "Élève", "Alumnos", "Nome completo", "الاسم", "الاسم الأول,اسم العائلة"]
)
def test_a_heading_in_each_of_the_sites_languages_is_left_out(heading):
    gap = "," if "," in heading else " "
    assert name_lists.read(f"{heading}\nAnn{gap}Lee\nBo{gap}Chan").names == ["Ann Lee", "Bo Chan"]


def test_a_heading_above_surnames_with_commas_is_left_out():
    assert name_lists.read("Surname, First name\nSmith, Ann").names == ["Smith, Ann"]


def test_it_says_what_was_left_out():
    (note,) = name_lists.read("Name\tEmail\nAnn\ta@example.org\n\n\tb@example.org").notes
    assert str(note) == (
        "Left out: line 1 (“Name | Email”); line 4 (“b@example.org”); column 2 (“Email”)."
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Ann Lee\nBo\n\nANN  LEE", "“ANN LEE” on lines 1 and 4"),
        ("Ann\tSmith\tRed\nBo\tLee\tBlue", r"not clear what the name is in line 1 \(“Ann \| Smith"),
        ("Ann Smith\tRed\nBo Lee\tBlue", "not clear"),
        ("Ann; Bo; Cy", "one name on each line"),
        ("Ann\n" + "x" * 81, "line 2 .* at most 80 characters"),
        ("First name\tLast name", "no names here"),
        ("\n".join(f"Pupil {n}" for n in range(1001)), "at most 1000 members"),
    ],
    ids=range(7),
)
def test_a_doubt_is_named(text, message):
    with pytest.raises(BadInput, match=message):
        name_lists.read(text)


@given(st.lists(st.sampled_from([*'\t\n\r,;"1. @\u200d', "Ann", "Name", "Surname"]) | st.text()))
def test_any_text_gives_usable_names_or_a_refusal(pieces):
    try:
        names = name_lists.read("".join(pieces)).names
    except BadInput:
        return
    assert names == [groups.check_name(name) for name in names]
    assert len(set(map(nicknames.key, names))) == len(names)
