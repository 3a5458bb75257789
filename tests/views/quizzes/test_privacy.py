import pytest
from django.contrib import admin
from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from tests.api.calling import TRIVIA, Bot
from tests.support.playing import get, play
from tests.views.quizzes.making import assign, new_quiz, sit, texts, typed
from trivia.models import Game, Question, Turn


def owners_addresses(owner):
    editor = new_quiz(owner, 1)
    manage, edit = assign(editor), editor.link("Edit")
    upload = editor.follow("Import").press("Preview", text="Q? {=a ~b}")
    endings = ["", "rows/", "bank/", "bank/chosen/", "import/", "preview/", "rename/", "copy/"]
    endings += ["delete/", "assign/", "export.csv", "export.xlsx", "export.gift"]
    endings += ["folder/", "share/", "print/"]
    return [
        *(editor.url + ending for ending in endings),
        *(manage.link("Report") + ending for ending in ("", "report.csv", "report.xlsx")),
        *(edit, f"{edit}offer/", upload.url, manage.url),
    ]


def test_everyone_else_gets_404(owner, stranger, staff, visitor, questions):
    guest = Client()
    play(guest, "R")
    for url in owners_addresses(owner):
        assert owner.get(url).status_code in {200, 405}, url
        for client in (stranger, staff, visitor, guest):
            assert client.get(url).status_code == client.post(url, typed()).status_code == 404, url
    assert texts() == ["Secret 1?"]


def test_a_private_question_is_in_no_game_search_or_export(owner, stranger, questions, tmp_path):
    sit(assign(new_quiz(owner, 20)), "Ann", "R")
    for client in (owner, stranger):
        pages = [
            play(client, "R " * 11 + "R"),
            get(client, "/practice/"),
            get(client, "/daily/").press("Start"),
            get(client, new_quiz(client).link("From the bank") + "?words=Secret"),
        ]
        assert all(page.status == 200 and "Secret" not in page for page in pages)
    call_command("export_questions", str(tmp_path / "bank.csv"))
    exported = (tmp_path / "bank.csv").read_text(encoding="utf-8")
    assert questions[0].text in exported
    assert "Secret" not in exported


def test_with_only_private_questions_there_is_nothing_to_play(owner):
    new_quiz(owner, 20)
    assert "no questions" in get(owner, "/trivia/").press("Start")
    assert "Secret" not in get(owner, "/practice/")
    Bot.of(owner.user).trivia("GET question", 404)


def test_the_api_knows_nothing_of_an_attempt(owner, stranger, staff):
    sit(assign(new_quiz(owner, 2)), "Ann", "R", stranger)
    game = f"game/{Game.objects.get().key}"
    for bot in (Bot.of(stranger.user), Bot.of(staff.user)):
        for route in ("GET {}", "GET {}/history", "POST {}/clue", "DELETE {}/cancel"):
            bot.trivia(route.format(game), 404)
        bot.trivia(f"PUT {game}", 404, ans="Right 2")
        assert bot.send(TRIVIA, "GET user/Stranger/games").json()["items"] == []


def test_the_admin_shows_no_private_question(owner, stranger, staff):
    sit(assign(new_quiz(owner, 2)), "Ann", "R", stranger)
    urls = [
        reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        for model in admin.site._registry
    ]
    urls += [
        reverse(f"admin:trivia_{row._meta.model_name}_change", args=[row.pk])
        for row in (Game.objects.get(), *Turn.objects.all(), owner.user)
    ]
    for url in urls:
        page = get(staff, url)
        assert page.status == 200
        assert "Secret 1" not in page.html, url
        assert "Right 1" not in page.html, url
    assert not Question.objects.exists()


def test_making_quizzes_needs_an_account(visitor, questions):
    assert get(visitor, "/quizzes/").url.startswith("/accounts/login/")
    play(visitor, "R")
    assert get(visitor, "/quizzes/").url.startswith("/accounts/login/")


@pytest.mark.parametrize("method", ["get", "post"])
def test_hosting_can_be_kept_to_staff(owner, staff, settings, method):
    urls = ["/quizzes/", *owners_addresses(owner)]
    settings.TRIVIA_HOSTING = "staff"
    refused = {url for url in urls if getattr(owner, method)(url).status_code == 403}
    assert refused == {url for url in urls if url.startswith("/quizzes/")} != set(urls)
    assert "only staff" in get(owner, "/quizzes/")
    assert 'href="/quizzes/"' not in get(owner, "/").html
    assert "1 of 1 correct" in sit(assign(new_quiz(staff, 1)), "Ann", "R", owner)
