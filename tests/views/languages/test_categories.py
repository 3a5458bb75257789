"""Categories of questions have a language, and games prefer the player's."""

import pytest
from django.core.management import CommandError, call_command

from tests.api.calling import TRIVIA
from tests.factories import CategoryFactory, QuestionFactory
from tests.support.playing import get, post
from tests.views.languages.speaking import said, speaking
from trivia.models import Category, ListedQuestion, Question, TimedGame, TriviaGame
from trivia.services import bank
from trivia.services.bank import starter

pytestmark = pytest.mark.django_db
IN_ENGLISH = "This game is in English."
SHEET = "question,correct,wrong\nWie viele Beine hat ein Hund?,vier,zwei\n"


def stock(**counts):
    for language, count in counts.items():
        category = CategoryFactory(name=f"In {language}", language=language)
        QuestionFactory.create_batch(count, category=category)


def languages_of(ids):
    return set(Question.objects.filter(pk__in=ids).values_list("category__language", flat=True))


def listed_languages():
    return languages_of(ListedQuestion.objects.values("question"))


@pytest.mark.parametrize(
    ("counts", "player", "options", "expected"),
    [
        ({"en": 10, "de": 10}, "de", {}, {"de"}),
        ({"en": 10, "de": 10}, "en", {}, {"en"}),
        ({"en": 10, "de": 10}, "fr", {}, {"en"}),
        ({"en": 10, "de": 9}, "de", {}, {"en"}),
        ({"en": 12, "de": 10}, "de", {"rounds": 12}, {"en"}),
        ({"en": 3, "de": 3}, "en", {"rounds": 6}, {"en", "de"}),
        ({"de": 10}, "en", {}, {"de"}),
        ({"en": 10, "de": 10}, "de", {"category": "In en"}, {"en"}),
    ],
)
def test_clue_trivia_prefers_the_players_language(counts, player, options, expected):
    stock(**counts)
    post(speaking(player), "/trivia/", **{"rounds": 8} | options)
    assert languages_of(TriviaGame.objects.get().question_pool) == expected


def test_a_category_without_a_language_is_drawn_with_the_sites():
    stock(en=5)
    QuestionFactory.create_batch(10)
    post(speaking("de"), "/trivia/", rounds=15)
    assert languages_of(TriviaGame.objects.get().question_pool) == {"en", ""}


def test_the_timed_quiz_practice_and_the_api():
    stock(en=10, de=10)
    browser = speaking("de")
    assert "In de" in get(browser, "/practice/")
    post(browser, "/timed/")
    assert languages_of(TimedGame.objects.get().question_pool) == {"de"}
    # Every German question is now in that game, so practice may not give it away.
    assert "In en" in get(browser, "/practice/")
    listed = browser.get(f"{TRIVIA}categories").json()
    assert str(listed).index("In en") < str(listed).index("In de")


@pytest.mark.parametrize(
    ("url", "options"),
    [("/host/", {}), ("/host/", {"format": "pub"}), ("/party/", {"game": "clues"})],
)
def test_a_room_is_drawn_in_its_hosts_language(owner, url, options):
    stock(en=24, de=24)
    post(speaking("de", owner), url, **options)
    assert listed_languages() == {"de"}


@pytest.mark.parametrize(("site", "expected"), [("", "en"), ("de", "de")])
def test_the_daily_challenge_is_in_the_sites_language(settings, site, expected):
    settings.TRIVIA_LANGUAGE = site
    stock(en=10, de=10)
    post(speaking("de"), "/daily/")
    assert listed_languages() == {expected}


@pytest.mark.parametrize(("player", "other"), [("en", "de"), ("de", "en")])
def test_the_players_categories_are_listed_first(player, other):
    stock(en=1, de=1)
    html = get(speaking(player), "/trivia/").html
    assert html.index(f"In {player}<") < html.index(f"In {other}<")


def test_start_pages_say_that_the_starter_content_is_english(owner):
    starter.load_on_first_start()
    games = ("/trivia/", "/timed/", "/daily/", "/hangman/", "/stop/", "/price/", "/party/")
    notes = dict.fromkeys(games, IN_ENGLISH) | {"/host/": "The bank’s questions are in English."}
    for url, note in notes.items():
        assert note not in get(speaking("en", owner), url)
        assert said("de", note) in get(speaking("de", owner), url), url

    stock(de=10)
    note = said("de", IN_ENGLISH)
    assert note not in get(owner, "/trivia/")
    assert note not in get(owner, "/timed/")
    assert note in get(owner, "/trivia/?category=Science")
    assert note in get(owner, "/daily/")


def test_nothing_is_said_of_categories_without_a_language(questions):
    assert said("de", IN_ENGLISH) not in get(speaking("de"), "/trivia/")


def test_the_command_sets_a_language_but_never_changes_one(tmp_path, capsys):
    (path := tmp_path / "tiere.csv").write_text(SHEET)
    call_command("import_questions", path)
    assert Category.objects.get().language == ""

    call_command("import_questions", path, "--language", "DE")
    assert "“tiere” had no language. The import sets it to Deutsch." in capsys.readouterr().out
    assert bank.languages_of_game(None, "", 1) == {"de"}

    with pytest.raises(CommandError, match="The language of “tiere” is Deutsch, not English"):
        call_command("import_questions", path, "--language", "en")
    assert Category.objects.get().language == "de"


def test_the_admin_offers_the_pages_language_and_keeps_a_categorys(staff):
    stock(en=1)
    preview = post(speaking("de", staff), "/admin/trivia/question/import/", text=SHEET)
    assert preview.fields["language"] == "de"

    refused = preview.press(said("de", "Import"), category="In en")
    assert "English" in refused
    assert Question.objects.count() == 1

    refused.press(said("de", "Import"), category="Tiere")
    assert dict(Category.objects.values_list("name", "language")) == {"In en": "en", "Tiere": "de"}


def test_staff_change_a_categorys_language(staff):
    stock(en=1)
    url = f"/admin/trivia/category/{Category.objects.get().pk}/change/"
    post(staff, url, **get(staff, url).fields | {"language": "fr"})
    assert bank.languages_of_game(None, "", 1) == {"fr"}
