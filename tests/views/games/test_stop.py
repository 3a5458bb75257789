import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.playing import get, post
from tests.support.racing import at_once, press_at_once, tap
from tests.support.words import (
    LISTS,
    add_answers,
    board,
    check,
    fields,
    play_round,
    start_round,
    submit,
)
from trivia import tasks
from trivia.models import Round, StopScore, Submission, WordCategory
from trivia.services.stop import playable


@pytest.fixture(autouse=True)
def _lists(db):
    add_answers(**LISTS)


def check_by_script(page, **words):
    return page.client.post(
        f"{page.url}check/", fields(**words), headers={"Accept": "application/json"}
    )


def test_the_letter_has_an_answer_in_every_active_category(owner):
    assert {start_round(owner).heading for _ in range(5)} == {"Letter C"}
    add_answers(Colour=["Red"])
    assert "No letter has an answer" in start_round(owner)
    WordCategory.objects.filter(name="Colour").update(is_active=False)
    playable.examples.mark_changed()
    page = start_round(owner)
    assert "Animal Country Food Check" in page


def test_reloading_keeps_the_letter_the_time_and_the_words(owner, wait):
    page = start_round(owner)
    assert "60 seconds left" in page
    check(page, Animal="cat", Food="Cardboard")
    wait(25)
    page = page.reload()
    assert "Letter C 35 seconds left" in page
    assert fields(Animal="cat", Food="Cardboard").items() <= page.fields.items()
    wait(36)
    assert "Letter C 0 seconds left" in page.reload()
    assert owner.get(page.url)["Refresh"] == "2"


@pytest.mark.parametrize(
    ("word", "verdict", "message"),
    [
        ("the  CREME-brulee.", "valid", "Valid"),
        ("Cr\0eme brulees", "valid", "Valid"),
        ("Egg", "wrong_letter", "Doesn't start with the letter C"),
        ("<b>x", "wrong_letter", "Doesn't start with the letter C"),
        ("Chile", "unknown", "not known"),
        ("C" * 10_000, "unknown", "not known"),
        ("cods", "duplicate", "already used in this round"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_the_field_the_script_and_the_result_give_one_verdict(owner, word, verdict, message):
    page = start_round(owner)
    *_, food = check_by_script(page, Animal="Cod", Food=word).json()["fields"]
    assert food["verdict"] == verdict
    assert message in food["message"]
    assert f"Food {food['message']}" in page.reload()
    points = 15 if verdict == "valid" else 0
    assert f"{food['word']} {points} points {food['message']}" in submit(page.reload())


def verdicts(owner, letter, **words):
    page = start_round(owner)
    Round.objects.update(letter=letter)
    found = check_by_script(page, **words).json()["fields"]
    return [field["verdict"] for field in found if field["word"]]


@pytest.mark.parametrize(
    ("letter", "word", "verdict"),
    [
        ("E", "an eagle", "valid"),
        ("A", "an eagle", "wrong_letter"),
        ("F", '"fox"', "valid"),
        ("F", "“A Fox”.", "valid"),
        ("F", "« the foxes »", "valid"),
        ("T", "the fox", "wrong_letter"),
        ("T", "The Hague", "valid"),
        ("T", '"the hague"', "valid"),
        ("H", "The Hague", "valid"),
        ("H", "Hague", "valid"),
        ("T", "Hague", "wrong_letter"),
        ("A", "a coruna", "valid"),
        ("C", "Coruña", "valid"),
        ("A", "a nt", "valid"),
        ("N", "a nt", "wrong_letter"),
        ("T", "The Woodlands", "unknown"),
        ("E", "an emu", "unknown"),
        ("E", '""', "wrong_letter"),
    ],
)
def test_quotes_are_ignored_and_so_is_an_article_outside_the_name(owner, letter, word, verdict):
    add_answers(Animal=["Eagle", "Fox", "Ant", "The Hague", "A Coruña", "Coruña"])
    assert verdicts(owner, letter, Animal=word) == [verdict]


@pytest.mark.parametrize(
    ("words", "second"),
    [
        ({"Animal": "turkey", "Country": "Türkiye"}, "valid"),
        ({"Country": "Türkiye", "Food": "turkey"}, "valid"),
        ({"Animal": "turkey", "Country": "Turkey"}, "duplicate"),
        ({"Animal": "a turkey", "Food": '"turkeys"'}, "duplicate"),
        ({"Animal": "Tuna", "Food": "Tunny"}, "duplicate"),
        ({"Animal": "Tunny", "Food": "Tuna"}, "duplicate"),
    ],
)
def test_two_names_are_one_word_only_where_both_categories_list_them_so(owner, words, second):
    both = ["Turkey", "Tuna|Tunny"]
    add_answers(Animal=both, Country=["Turkey|Türkiye"], Food=both)
    assert verdicts(owner, "T", **words) == ["valid", second]


def test_a_tab_changes_only_the_fields_that_were_changed_in_it(owner, wait):
    first = start_round(owner)
    check(first.reload(), Animal="Cat", Country="Chile")
    wait(60)
    assert "45 points this round" in submit(first, Food="Cod")


def test_a_word_is_cleared_on_purpose_and_a_stale_tab_does_not_bring_it_back(owner):
    stale = check(start_round(owner), Animal="Cat", Country="Chile")
    check(stale, Country="Czechia")
    post(owner, f"{stale.url}check/", **stale.fields | fields(Animal=""))
    page = submit(stale)
    assert "Animal — 0 points" in page
    assert "Czechia 15 points" in page


def test_the_word_typed_first_counts_until_it_is_changed(owner):
    page = start_round(owner)
    check(page, Food="Cod")
    assert "Animal A duplicate" in check(page, Animal="Cod")
    assert "Animal Valid" in check(page, Food="")


def test_the_bonus_is_for_a_players_first_time_in_that_category(owner, stranger):
    assert "30 points this round" in play_round(owner, Animal="Cod", Country="Czechia")
    page = play_round(owner, Animal="cods", Country="Czech Republic")
    assert "20 points this round Your cumulative score: 50" in page
    assert "15 points this round" in play_round(owner, Food="Cod")
    assert "15 points this round" in play_round(stranger, Animal="Cod")
    assert [row[1:] for row in board(owner, "stop")] == [
        ["Owner You", "65", "3"],
        ["Stranger", "15", "1"],
    ]


def test_each_miss_gets_an_answer_that_would_have_counted(owner):
    page = start_round(owner)
    assert "Cod" not in page.html + check_by_script(page, Food="Cx").text
    for _ in range(8):
        page = play_round(owner, Animal="Cod", Country="Ivory Coast", Food="Cod")
        assert "round. Crème brûlée would have counted." in page
        assert page.text.count("would have counted") == 2
    assert play_round(owner).text.count("0 points Empty.") == 3


@pytest.mark.parametrize(("seconds", "points"), [(62, 30), (62.1, 15), (3600, 15)])
def test_after_the_grace_only_the_words_saved_in_time_count(owner, wait, seconds, points):
    page = start_round(owner)
    wait(59)
    check(page, Animal="Cat")
    wait(seconds - 59)
    assert f"{points} points this round" in submit(page, Animal="Cat", Country="Chile")


def test_a_late_check_saves_nothing(owner, wait):
    page = start_round(owner)
    wait(63)
    assert check_by_script(page, Animal="Cat").status_code == 302
    assert "0 points this round" in check(page, Animal="Cat")
    assert not Submission.objects.exclude(word="").exists()


def test_a_submitted_round_stays_as_it_was_scored(owner):
    page = start_round(owner)
    submit(page, Animal="Cat")
    check(page, Food="Cod")
    assert "15 points this round Your cumulative score: 15" in submit(page, Country="Chile")


@pytest.mark.parametrize("seen_at", ["round", "/", "/history/", "task"])
def test_an_abandoned_round_is_scored_once(owner, wait, seen_at):
    page = check(start_round(owner), Animal="Cat")
    wait(90)
    for _ in range(2):
        tasks.beat() if seen_at == "task" else get(owner, seen_at.replace("round", page.url))
        assert StopScore.objects.values_list("score", "rounds").get() == (15, 1)


def test_a_round_allows_300_checks_and_submit_still_works(owner):
    page = start_round(owner)
    Round.objects.update(checks_used=299)
    assert check_by_script(page, Animal="Cat").status_code == 200
    refused = check_by_script(page, Country="Chile")
    assert refused.status_code == 429
    assert "300 checks" in refused.json()["message"]
    page = check(page, Country="Chile")
    assert "300 checks" in page
    assert "30 points this round" in submit(page)


def test_a_round_is_its_players_alone_and_ignores_strange_fields(owner, stranger, visitor):
    url = start_round(owner).url
    for other in (stranger, visitor):
        assert get(other, url).status == 404
        assert {post(other, url + step).status for step in ("check/", "submit/")} == {404}
    strange = dict.fromkeys(["word-", "word-x", "word-0", "word-²", "word-" + "9" * 50], "Cat")
    assert "0 points this round" in post(owner, f"{url}submit/", **strange)


def test_checking_a_word_is_one_indexed_look_up(owner):
    add_answers(Animal=[f"Critter {n}" for n in range(3000)])
    page = start_round(owner)
    with CaptureQueriesContext(connection) as queries:
        check_by_script(page, Animal="Canaries")
    (sql,) = [query["sql"] for query in queries if "trivia_validanswer" in query["sql"]]
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE trivia_validanswer")
        cursor.execute(f"{connection.ops.explain_query_prefix()} {sql}")
        plan = str(cursor.fetchall())
    assert "(category_id=? AND key=?)" in plan or "one_spelling" in plan, plan


@pytest.mark.django_db(transaction=True)
def test_requests_sent_many_times_count_once(owner):
    press_at_once(owner, get(owner, "/stop/").button("Start"), copies=5)
    page = get(owner, Round.objects.get().get_absolute_url())
    press_at_once(owner, page.button("Submit"), copies=10, **fields(Animal="Cat"))
    assert StopScore.objects.values_list("score", "rounds").get() == (15, 1)


@pytest.mark.django_db(transaction=True)
def test_rounds_that_end_together_pay_one_bonus(owner):
    cat = fields(Animal="Cat")
    at_once([tap(owner, start_round(owner).button("Submit"), **cat) for _ in range(4)])
    assert StopScore.objects.get().score == 45
