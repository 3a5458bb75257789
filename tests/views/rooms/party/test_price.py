import re

import pytest

from tests.support.playing import get
from tests.views.groups.making import assign
from tests.views.quizzes.making import link_of
from tests.views.rooms.party.playing import HANGMAN, PRICE, STOP, Party, hosted
from tests.views.rooms.playing import make_quiz, verdict
from tests.views.sittings.kinds import question, type_in


def test_the_nearest_guesses_share_the_win_whatever_their_speed(owner, clock):
    room, *phones = hosted(owner, PRICE, names=("Ann", "Bo", "Cy", "Di"))
    for phone, text in zip(phones, ("3.50", "$4,5", "2", "5000"), strict=True):
        assert "4.00" not in phone.reload().html + room.screen.html
        type_in(phone.reload(), text)
        clock.shift(5)

    assert [verdict(each)[1] for each in phones] == [1000, 1000, 0, 0]
    assert verdict(phones[1])[0] == "The closest!"
    for page in (room.screen, phones[2].reload()):
        assert "Ann Closest $3.50 Bo Closest $4.50 Cy $2.00 Di $5000.00" in page
        # The line runs from the lowest guess to three times the price.
        assert re.findall(r'cx="(\d+)%" cy="50%" r="8"', page.html) == ["15", "25", "0", "100"]
        assert 'class="price" x1="20%"' in page.html


@pytest.mark.parametrize("text", ["-1", "1.234", "1/3", "1e20", "cheap"])
def test_what_is_no_price_is_refused_and_kept(owner, text):
    _room, ann, *_ = hosted(owner, PRICE)
    page = type_in(ann.reload(), text)
    assert "A price is a plain amount" in page
    assert page.fields["text"] == text


def test_a_party_shows_the_product_but_never_the_one_that_tells_its_price(clock):
    (hal,) = Party("Closest price").start(clock)
    page = hal.reload()
    assert (page.heading, "One of them." in page, "Question 1 of 1" in page) == (
        "Bread",
        True,
        True,
    )


@pytest.mark.parametrize(("text", "score"), [("4.40", "Score 5"), ("4.41", "Score 0")])
def test_homework_takes_a_tenth_either_way_and_leaves_out_what_needs_a_room(
    owner, visitor, text, score
):
    quiz = make_quiz(owner.user, STOP, PRICE, HANGMAN, {})
    form = get(owner, quiz.get_absolute_url()).follow("Assign")
    assert "2 Stop! or Hangman rounds need a live room" in form
    form.press("Assign")

    link = f"/assignments/{owner.user.sittings.get().key}/"
    page = type_in(get(visitor, link).press("Start", nickname="Ann"), text)
    assert score in page
    assert "2 of 2" in page


@pytest.mark.parametrize(
    ("price", "text", "score"),
    [("4 ± 1", "5", "Score 5"), ("4 ± 1", "5.01", "Score 0"), ("4 ± 1%", "4.05", "Score 0")],
)
def test_homework_takes_the_authors_own_tolerance(owner, visitor, price, text, score):
    manage = assign(owner, questions=[question("price", price), {}])
    assert score in type_in(get(visitor, link_of(manage)).press("Start", nickname="Ann"), text)


def test_a_quiz_of_only_such_rounds_cannot_be_assigned(owner):
    form = get(owner, make_quiz(owner.user, STOP).get_absolute_url()).follow("Assign")
    assert "only rounds that need a live room" in form.press("Assign")
