"""What one visitor can make the site store. Each refusal names its limit."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.test import Client

from tests.factories import PASSWORD, QuestionFactory
from tests.support import words
from tests.support.playing import get, post, start
from tests.views.quizzes.making import assign, new_quiz, picture, sit, typed
from tests.views.rooms.playing import Hosted
from trivia.models import Question, QuizQuestion, Seat, Sitting, User
from trivia.services.accounts import tokens
from trivia.services.bank.questions import report_key
from trivia.services.site import rate_limits
from trivia.services.sittings import quotas

pytestmark = pytest.mark.django_db

QUESTION = {"correct": "A", "wrong1": "B", "wrong2": "C", "wrong3": "D", "clue1": "x", "clue2": "y"}


@pytest.fixture
def lower(monkeypatch):
    def lower(name, count):
        monkeypatch.setattr(rate_limits, name, replace(getattr(rate_limits, name), max_count=count))

    return lower


def test_new_guests_are_counted_by_network_and_old_ones_play_on(questions, lower, clock):
    lower("NEW_GUESTS", 1)
    first = start(Client(REMOTE_ADDR="2001:db8::1"))

    assert "the limit is 1 an hour" in start(Client(REMOTE_ADDR="2001:db8::2"))
    assert User.objects.count() == 1
    assert start(first.client).choices
    assert start(Client(REMOTE_ADDR="2001:db8:0:1::1")).choices
    clock.shift(timedelta(hours=1))
    assert start(Client(REMOTE_ADDR="2001:db8::2")).choices


def test_ipv4_addresses_stay_apart_on_a_dual_stack_socket(questions, lower):
    lower("NEW_GUESTS", 1)
    for address in ("::ffff:192.0.2.1", "::ffff:192.0.2.2"):
        assert start(Client(REMOTE_ADDR=address)).choices


def test_sign_ups_on_the_web(lower):
    lower("NEW_USERS", 1)
    for name in ("Ada", "Bob"):
        form = get(Client(), "/accounts/signup/")
        page = form.press("Sign up", username=name, password1=PASSWORD, password2=PASSWORD)

    assert "Too many sign-ups from your network: the limit is 1 in ten minutes" in page
    assert 'value="Bob"' in page.html
    assert User.objects.get().username == "Ada"


def test_contributions_without_a_cookie_share_one_limit_and_keep_what_was_typed(lower, staff):
    lower("CONTRIBUTIONS", 1)
    report = f"/questions/report/{report_key(QuestionFactory().pk)}/"
    assert "Thank you" in post(Client(), "/questions/new/", question="First?", **QUESTION)

    refused = post(Client(), "/questions/new/", question="Second?", **QUESTION)

    assert "Second?" in refused
    for page in (refused, post(Client(), report, reason="No"), words.set_word(Client(), "quartz")):
        assert "the limit is 1 a day" in page
    assert (Question.objects.count(), User.objects.filter(is_guest=True).count()) == (2, 1)
    assert "Thank you" in post(staff, "/questions/new/", question="Third?", **QUESTION)


def test_questions_through_the_api_count_too(owner, lower):
    lower("CONTRIBUTIONS", 1)
    post(owner, "/questions/new/", question="First?", **QUESTION)

    reply = Client().post(
        "/api/trivia/v1/question",
        {"question": "Second?", **QUESTION},
        content_type="application/json",
        headers={"Authorization": f"Bearer {tokens.create(owner.user, 'Bot')}"},
    )

    assert (reply.status_code, "Retry-After" in reply) == (429, True)


def test_tokens(owner, monkeypatch):
    monkeypatch.setattr(tokens, "MAX_TOKENS", 1)
    post(owner, "/accounts/tokens/", label="One")
    assert "You can keep 1 tokens" in post(owner, "/accounts/tokens/", label="Two")
    assert owner.user.tokens.count() == 1


def test_rooms_and_assignments_share_a_days_quota_of_copies(owner, lower, clock):
    lower("COPIED_KILOBYTES", 5)
    editor = new_quiz(owner, 50)
    assign(editor)

    for page in (assign(editor), post(owner, "/host/", quiz=owner.user.quizzes.get().key)):
        assert "keeps a copy of its questions" in page
    assert Sitting.objects.count() == 1
    clock.shift(timedelta(days=1))
    assign(editor)
    assert Sitting.objects.count() == 2


def test_the_number_of_rooms_and_assignments(owner, monkeypatch):
    monkeypatch.setattr(quotas, "MAX_SITTINGS", 1)
    editor = new_quiz(owner, 1)
    assign(editor)
    assert "You can keep 1 rooms and assignments" in assign(editor)


def test_a_full_assignment_takes_nobody_new(owner, monkeypatch):
    monkeypatch.setattr(quotas, "MAX_SEATS", 1)
    manage = assign(new_quiz(owner, 2))
    first = sit(manage, "Ann")

    assert "This quiz is full: it takes 1 players." in sit(manage, "Bob")
    assert first.reload().choices
    assert Seat.objects.count() == 1


def test_a_full_room_takes_nobody_new(owner, monkeypatch):
    monkeypatch.setattr(quotas, "MAX_SEATS", 1)
    first, second = Hosted(owner).seat("Ann", "Bob")

    assert "This quiz is full: it takes 1 players." in second
    assert "Ann" in first.reload()
    assert Seat.objects.count() == 1


def test_new_pictures(owner, lower):
    lower("NEW_PICTURES", 1)
    editor = new_quiz(owner)
    for text in ("One?", "Two?"):
        page = editor.reload().press(
            "Add question", **typed(text, picture=picture(), picture_alt="A flag")
        )
    assert "You can upload 1 pictures a day" in page
    assert QuizQuestion.objects.count() == 1
