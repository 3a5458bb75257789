import re

import pytest
from django.core.management import call_command
from django.test import Client

from tests.support.playing import get, post
from tests.support.racing import press_at_once
from tests.support.words import guess, set_word
from trivia.models import HangmanGame, HangmanPuzzle, HangmanScore, Standing, User


def results(own_page):
    return re.findall(r"(\S+)Attempts used: (\d+) (Won|Lost)", own_page.reload().text)


def test_guests_are_known_by_their_nicknames_and_accounts_by_their_names(visitor, stranger):
    own_page = set_word(visitor, "ox", attempts=2, nickname="Sam")
    invitation = get(Client(), own_page.url)
    assert "Sam has set you a word" in invitation
    guess(invitation.press("Start", nickname="<i>Ann"), "ab")
    assert "nickname" not in invitation.reload().fields
    guess(post(Client(), own_page.url), "aox")
    assert "nickname" not in get(stranger, own_page.url).fields
    guess(post(stranger, own_page.url, nickname="Other"), "ox")
    assert results(own_page) == [
        ("Stranger", "0", "Won"),
        ("Guest", "1", "Won"),
        ("<i>Ann", "2", "Lost"),
    ]


def test_a_guest_may_set_a_word_without_a_nickname_and_add_one_later(visitor, stranger):
    link = post(visitor, "/hangman/set/", word="ox", attempts=6).url
    assert "Your friend has set you a word" in get(stranger, link)
    assert set_word(visitor, "ox", nickname="Sam").url == link
    assert "Sam has set you a word" in get(stranger, link)


def test_a_refused_nickname_is_kept_and_makes_nothing(owner, visitor):
    link, typed = set_word(owner, "ox").url, "x" * 25
    for page in (set_word(visitor, "yak", nickname=typed), post(visitor, link, nickname=typed)):
        assert "at most 24" in page
        assert page.fields["nickname"] == typed
    assert User.objects.count() == HangmanPuzzle.objects.count() == 1


def test_a_setter_finds_their_words_again_without_them_being_shown(visitor, stranger):
    assert "My words" not in get(visitor, "/hangman/")
    own_page = set_word(visitor, "quartz", hint="A rock")
    for page in (get(visitor, "/hangman/").follow("My words"), get(visitor, "/history/")):
        assert page.link("A rock") == own_page.url
        assert "quartz" not in page.html
    for other in (stranger, Client()):
        assert "A rock" not in get(other, "/hangman/words/")


@pytest.mark.parametrize("names", [("Ann", "Bob"), ("", "")])
def test_each_friend_on_the_setters_device_gets_a_new_game_and_the_credit(owner, names):
    own_page = set_word(owner, "quartz")
    first = guess(own_page.press("Start", nickname=names[0]), "quartz")
    second = first.follow("Next friend").press("Start", nickname=names[1])
    assert "Attempts left 6 ------" in second
    assert "quartz" not in second.html + own_page.reload().html
    guess(second, "bcdefg")
    first_name, second_name = (name or "Guest" for name in names)
    assert results(own_page) == [(first_name, "0", "Won"), (second_name, "6", "Lost")]
    assert f"played by {first_name}" in get(owner, "/history/")
    call_command("rebuild_standings")
    assert not HangmanScore.objects.exists()
    assert not Standing.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_handing_over_with_a_double_click_starts_one_game(owner):
    press_at_once(owner, set_word(owner, "quartz").button("Start"), copies=3)
    assert HangmanGame.objects.count() == 1
