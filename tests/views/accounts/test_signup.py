import pytest
from django.test import Client

from tests.factories import PASSWORD, UserFactory
from tests.support.playing import get, is_signed_in, play, post, sign_in, sign_up, start
from trivia.models import User


@pytest.mark.parametrize("name", ["A", "x" * 40, "Mary Ann O'Neil", "李小龙", "علی\u200cرضا", "🦊"])
def test_a_name_can_be_in_any_script_and_needs_no_email(visitor, name):
    UserFactory(email="")
    assert f"Welcome, {name}!" in sign_up(visitor, name)
    assert is_signed_in(visitor)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("", "required"),
        ("   ", "required"),
        ("x" * 41, "at most 40"),
        ("a/b", "slash"),
        ("a／b", "slash"),
        ("a\tb", "control"),
        ("a\u202eb", "control"),
        ("\u200d", "invisible"),
        ("a\0b", "Null characters"),
    ],
)
def test_a_bad_name_is_refused_with_its_reason_and_nothing_typed_is_lost(visitor, name, message):
    page = sign_up(visitor, name, email="ada@example.com")
    assert message in page
    assert (page.fields["username"], page.fields["email"]) == (name, "ada@example.com")
    assert not User.objects.exists()


@pytest.mark.parametrize("name", ["Émile", "émile", "E\u0301MILE", " Émile "])
def test_a_name_is_taken_whatever_its_case_or_unicode_form(visitor, name):
    UserFactory(username="Émile")
    assert "That name is taken" in sign_up(visitor, name)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"email": "OWNER@Example.com"}, "Another account has that email"),
        ({"email": "nonsense"}, "valid email"),
        ({"password2": "something else"}, "didn’t match"),
        ({"password1": "password", "password2": "password"}, "too common"),
    ],
)
def test_a_bad_email_or_password_is_refused(visitor, owner, typed, message):
    assert message in sign_up(visitor, "Ada", **typed)
    assert not is_signed_in(visitor)


def test_markup_in_a_name_stays_text(visitor, questions):
    welcome = sign_up(visitor, "<script>")
    play(visitor, "R")
    for page in (welcome, *(get(visitor, url) for url in ("/", "/accounts/", "/leaderboards/"))):
        assert "<script>" in page
        assert "<script>" not in page.html


@pytest.mark.parametrize(("asked", "reached"), [("/history/", "/history/"), ("//example.com", "/")])
def test_signing_up_goes_on_only_to_a_page_of_this_site(visitor, asked, reached):
    data = {"username": "Ada", "password1": PASSWORD, "password2": PASSWORD}
    assert visitor.post(f"/accounts/signup/?next={asked}", data).url == reached


def test_someone_with_an_account_is_sent_home(owner):
    assert get(owner, "/accounts/signup/").url == "/"


def test_closed_sign_up_makes_no_account_but_lets_people_play(visitor, owner, questions, settings):
    settings.TRIVIA_SIGNUP = "closed"
    page = post(visitor, "/accounts/signup/", username="A", password1=PASSWORD, password2=PASSWORD)
    assert (page.status, User.objects.count()) == (403, 1)
    assert "Sign-up is closed" in page
    assert "/accounts/signup/" not in get(visitor, "/accounts/login/").html
    assert "/accounts/signup/" not in play(visitor, "R").html
    sign_in(visitor, "Owner")
    assert is_signed_in(visitor)


def test_a_class_behind_one_address_can_all_sign_up_mistype_sign_in_and_play(questions):
    for number in range(20):
        sign_up(Client(), f"Pupil {number}")
        browser = Client()
        sign_in(browser, f"Pupil {number}", "a slip")
        sign_in(browser, f"Pupil {number}")
        assert is_signed_in(browser)
        assert "Question 1" in start(browser)


def test_a_weak_password_is_refused_at_the_first_of_its_two_fields(visitor):
    page = sign_up(visitor, "Ada", password1="1234", password2="1234")
    assert 'id="error_1_id_password1"' in page.html
    assert 'id="error_1_id_password2"' not in page.html
