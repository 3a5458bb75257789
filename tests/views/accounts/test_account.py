import json

import pytest

from tests.factories import PASSWORD, QuestionFactory, UserFactory
from tests.support.playing import answer, get, is_signed_in, play, post, sign_up, start
from trivia.models import Game, GameSummary, Score, Standing, Turn, User


def delete(client, password=PASSWORD):
    form = get(client, "/accounts/").follow("Delete my account")
    return form.press("Delete my account", password=password)


def move(client, email, password=PASSWORD):
    return get(client, "/accounts/").press("Save", email=email, current_password=password)


@pytest.mark.parametrize("email", ["new@example.com", ""])
@pytest.mark.parametrize(("password", "error"), [("", "Type your"), ("a guess", "not your pass")])
def test_changing_the_email_needs_the_password(owner, email, password, error):
    page = move(owner, email, password)
    assert error in page
    assert (page.fields["email"], User.objects.get().email) == (email, "owner@example.com")


@pytest.mark.parametrize("email", ["new@example.com", ""])
def test_the_old_address_is_told_once(transactional_db, owner, mailoutbox, email):
    for _ in range(2):
        assert "Saved" in move(owner, email)
    (mail,) = mailoutbox
    assert mail.to == ["owner@example.com"]
    assert "no longer uses this email address" in mail.body


def test_the_old_address_is_told_of_an_admins_change(transactional_db, owner, staff, mailoutbox):
    form = get(staff, f"/admin/trivia/user/{owner.user.pk}/change/")
    post(staff, form.url, **form.fields | {"email": "new@example.com"})
    assert [mail.to for mail in mailoutbox] == [["owner@example.com"]]


def test_switching_back_and_forth_cannot_flood_an_address(transactional_db, owner, mailoutbox):
    for email in ("", "owner@example.com") * 7:
        move(owner, email)
    assert len(mailoutbox) == 5


def test_changing_the_email_frees_the_old_one_and_claims_the_new(owner, visitor):
    move(owner, "new@example.com")
    assert User.objects.get().wants_reminders
    assert "Another account has" in sign_up(visitor, "Ada", email="NEW@example.com")
    assert "Welcome" in sign_up(visitor, "Ada", email="owner@example.com")


def test_someone_elses_email_is_refused_and_kept_in_the_form(owner):
    UserFactory(email="ada@example.com")
    page = move(owner, "ADA@example.com")
    assert "Another account has that email" in page
    assert page.fields["email"] == "ADA@example.com"
    assert page.reload().fields["email"] == "owner@example.com"


def test_reminders_can_be_switched_off(owner):
    post(owner, "/accounts/", email="owner@example.com")
    assert not User.objects.get().wants_reminders


def test_the_download_holds_my_data_and_nobody_elses(owner, stranger, questions):
    play(owner, "cR W")
    play(stranger, "R")
    QuestionFactory(author=owner.user, text="Mine?", status="pending")
    response = owner.get(get(owner, "/accounts/").link("Download my data"))
    data = json.loads(response.getvalue())
    (game,) = data["games"]
    assert response["Content-Disposition"].startswith("attachment")
    assert (data["name"], data["email"]) == ("Owner", "owner@example.com")
    assert [turn["points"] for turn in game["turns"]] == [3, 0]
    assert [question["question"] for question in data["questions"]] == ["Mine?"]
    assert owner.user.password not in str(data)


def test_the_download_gives_no_open_question_away(owner, questions):
    answer(start(owner), right=False)
    assert owner.get("/accounts/data/").getvalue().decode().count("Right ") == 1


def test_deleting_removes_the_player_and_their_games_but_not_their_questions(owner):
    question = QuestionFactory(author=owner.user)
    play(owner, "R")
    start(owner)
    assert "deleted" in delete(owner)
    assert not is_signed_in(owner)
    for model in (User, Game, Turn, GameSummary, Score, Standing):
        assert not model.objects.exists()
    question.refresh_from_db()
    assert question.author is None


def test_deleting_needs_the_password(owner):
    assert "not your password" in delete(owner, "a guess")
    assert is_signed_in(owner)
