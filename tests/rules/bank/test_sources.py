import pytest

from trivia.formats.opentdb import CREDIT
from trivia.rules.bank import sources


@pytest.mark.parametrize(
    ("source", "path"),
    [
        (CREDIT, "licenses/by-sa/4.0/"),
        ("OpenTriviaQA (cc-by-sa-4.0)", "licenses/by-sa/4.0/"),
        ("Ann, CC BY 2.5.", "licenses/by/2.5/"),
        ("CC BY-NC-ND 3.0, Ann", "licenses/by-nc-nd/3.0/"),
        ("Creative Commons Attribution-NonCommercial-ShareAlike 4.0", "licenses/by-nc-sa/4.0/"),
        ("See https://creativecommons.org/licenses/by-nd/2.0/", "licenses/by-nd/2.0/"),
        ("Wikidata, CC0", "publicdomain/zero/1.0/"),
        ("Ann, CC BY-SA", "licenses/"),
    ],
)
def test_a_licence_is_linked_and_the_words_are_kept(source, path):
    found = sources.in_full(source)
    assert (found.text, found.licence_url) == (source, f"https://creativecommons.org/{path}")


@pytest.mark.parametrize("source", ["Paris", "MCC by Ann", "CC bylaws", "https://example.org/"])
def test_any_other_source_is_plain_text_that_waits_for_the_answer(source):
    assert sources.in_full(source) == sources.Source(source)
    assert sources.without_spoilers(source, "Paris") is None


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        (CREDIT, CREDIT),
        ("OpenTriviaQA, file “paris”", "OpenTriviaQA, CC BY-SA 4.0"),
        ("Wikipedia: Paris, CC BY-SA 3.0", "CC BY-SA 3.0"),
    ],
)
def test_only_the_collection_and_the_licence_show_before_the_answer(source, shown):
    assert sources.without_spoilers(source, "Paris").text == shown


def test_a_licence_that_is_the_answer_waits_too():
    assert sources.without_spoilers("Wikipedia, CC BY-SA 4.0", "CC BY-SA") is None
