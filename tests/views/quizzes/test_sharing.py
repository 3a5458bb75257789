import re

import pytest

from tests.support.playing import get, post
from tests.views.quizzes.making import new_quiz, picture, typed
from trivia.models import Quiz, QuizQuestion
from trivia.rules import quizzes as rules
from trivia.services.accounts import accounts


def link_on(page):
    return re.search(r"/quizzes/shared/[\w-]+/", page.html)[0]


@pytest.fixture
def sharing(owner):
    editor = new_quiz(owner, 2).press("Add question", **typed(picture=picture(), picture_alt="A"))
    editor.follow("Folder").press("Save", folder="Private")
    return editor.follow("Share").press("Make a link")


def test_a_colleague_gets_one_independent_copy(sharing, owner, stranger):
    original = Quiz.objects.get()
    original.questions.filter(position=1).update(clip="tune.mp3", clip_description="A tune")
    page = get(stranger, link_on(sharing))
    assert "3 questions, from Owner" in page
    assert not any(secret in page.html for secret in ("Secret", "Right", original.key))
    copy = page.press("Make my own copy")
    assert page.press("Make my own copy").url == copy.url
    mine = stranger.user.quizzes.get()
    assert (mine.title, mine.folder, mine.share_key) == ("Tonight", "", None)
    fields = ("text", "correct", "picture", "clip", "clip_description")
    assert list(mine.questions.values(*fields)) == list(original.questions.values(*fields))
    get(owner, original.get_absolute_url()).follow("Delete").press("Delete quiz")
    assert "Secret 2?" in copy.reload()
    assert stranger.get(mine.questions.last().picture.url).status_code == 200


def test_the_link_lasts_until_it_is_turned_off(sharing, owner, stranger):
    link = link_on(sharing)
    assert link_on(post(owner, sharing.url, link="on")) == link
    opened = get(stranger, link)
    off = sharing.press("Turn the link off")
    assert link_on(off.press("Make a link")) != link
    assert opened.reload().status == opened.press("Make my own copy").status == 404
    assert Quiz.objects.count() == 1
    assert "not one of this page’s buttons" in post(owner, sharing.url, link="maybe")


def test_the_link_ends_with_its_owners_account(sharing, owner, stranger):
    accounts.withdraw(owner.user)
    assert get(stranger, link_on(sharing)).status == 404


def test_only_a_host_can_open_it(sharing, visitor, stranger, settings):
    link = link_on(sharing)
    assert visitor.get(link).url == f"/accounts/login/?next={link}"
    settings.TRIVIA_HOSTING = "staff"
    assert get(stranger, link).status == post(stranger, link).status == 403


def test_the_copy_counts_against_the_colleagues_limits(sharing, stranger):
    new_quiz(stranger, 1)
    full = rules.MAX_PICTURE_MEGABYTES * 2**20
    QuizQuestion.objects.filter(quiz__owner=stranger.user).update(picture_bytes=full)
    page = get(stranger, link_on(sharing))
    assert "200 MB of pictures" in page.press("Make my own copy")
    assert stranger.user.quizzes.count() == 1
    Quiz.objects.bulk_create(Quiz(owner=stranger.user, title="Old") for _ in range(199))
    assert "You can keep 200 quizzes" in page.press("Make my own copy")
