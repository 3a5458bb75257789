"""Clues, letters and words that are quick, late, or meet a bad connection."""

import pytest

from tests.browser.rooms import partying
from tests.browser.rooms.partying import expect
from tests.views.rooms.party.playing import HANGMAN, STOP, write_words
from tests.views.rooms.playing import Hosted, team_up
from tests.views.sittings.kinds import MATCH, TYPED
from trivia.models import SeatAnswer

clock, new_phone = partying.clock, partying.new_phone

MOVES = "**/move/*"
CLUES = {"clue1": "He was French.", "clue2": "He liked lilies."}
CARET = "field => [field === document.activeElement, field.value, field.selectionStart]"
# Notes how many letters are hidden, each time that the page changes.
WATCH_WORD = """() => {
  window.hidden = [];
  const note = () => hidden.push(document.querySelectorAll(".mystery .is-hidden").length);
  new MutationObserver(note).observe(live, {childList: true, subtree: true});
}"""


@pytest.fixture
def start(new_phone, owner):
    """Gives a room at its first question, Ann's browser, and Bo's phone without one."""

    def start(*questions, has_stream=True, **options):
        room, ann = Hosted(owner, *questions, **{"seconds": 240} | options), new_phone()
        if not has_stream:
            ann.context.route("**/stream", lambda route: route.abort())
        ann.join(room.pin, "Ann")
        (bo,) = room.seat("Bo")
        room.press("Start")
        ann.is_in("question")
        return room, ann, bo

    return start


def stored(round=1):
    return SeatAnswer.objects.get(seat__nickname="Ann", round=round)


def hold_moves(phone):
    """Keeps the phone's moves from the server. Returns their routes, as they come."""
    held = []
    phone.page.route(MOVES, lambda route: held.append(route))  # noqa: PLW0108 - no built-in will do
    return held


def fail_moves(phone, *failures):
    """The next moves fail in those ways, and the later ones get through."""
    left = list(failures)

    def fail(route):
        match left.pop(0) if left else None:
            case None:
                route.fallback()
            case "reply lost":
                route.fetch()
                route.abort()
            case status:
                route.fulfill(status=status, content_type="text/html", body="<h1>Oops</h1>")

    phone.page.route(MOVES, fail)
    return left


@pytest.mark.parametrize("has_stream", [True, False])
def test_quick_letters_keep_their_order_and_the_word_never_goes_back(start, has_stream):
    room, ann, _bo = start(HANGMAN, has_stream=has_stream)
    ann.page.evaluate(WATCH_WORD)
    held = hold_moves(ann)
    for letter in "zxo":
        ann.key(letter).click()
    ann.page.keyboard.type("1e")
    ann.field("A letter in any script").press_sequentially("p\n")

    # The first reply is overtaken by a newer screen.
    ann.wait_until(lambda: held)
    reply = held[0].fetch()
    room.press("Lock room")
    ann.has_found("Z--’- ----")
    held[0].fulfill(response=reply)
    for at in range(1, 6):
        ann.wait_until(lambda at=at: len(held) > at)
        held[at].continue_()
    ann.has_found("Zoë’- po--")
    assert stored().response == "zxo1ep"
    hidden = ann.page.evaluate("hidden")
    assert hidden == sorted(hidden, reverse=True)


def test_failed_letters_are_sent_again_and_never_hold_up_the_game(start):
    room, ann, _bo = start(HANGMAN, HANGMAN)
    fail_moves(ann, "reply lost", 503)
    ann.page.keyboard.type("xz")
    expect(ann.banner).to_contain_text("not saved yet")
    ann.has_found("Z--’- ----")
    expect(ann.banner).to_be_hidden()

    # A page that is no screen is given up after three tries, with the letter behind it.
    fail_moves(ann, 500, 200, 500)
    ann.page.keyboard.type("qw")
    ann.sees("Something went wrong")
    ann.page.keyboard.type("o")
    ann.has_found("Zo-’- -o--")
    assert stored().response == "xzo"

    # A busy site is tried until the question closes.
    left = fail_moves(ann, *[503] * 100)
    ann.page.keyboard.type("p")
    expect(ann.banner).to_contain_text("not saved yet")
    room.press("Reveal")
    expect(ann.banner).to_contain_text("may not count")
    left.clear()
    room.press("Next")
    ann.is_in("question")
    ann.page.keyboard.type("s")
    ann.has_found("---’s ----")


def test_a_field_keeps_its_caret_and_its_words_whatever_arrives(start, clock):
    room, ann, bo = start(STOP)
    animal, keyboard = ann.field("Animal"), ann.page.keyboard
    keyboard.type("Moe ")
    keyboard.press("ArrowLeft"), keyboard.press("ArrowLeft")
    ann.has_verdict("Animal", "Not known: the host decides")
    assert animal.evaluate(CARET) == [True, "Moe ", 2]

    room.press("Pause")
    clock.shift(1)
    keyboard.type("l")
    ann.sees("The game is paused")
    clock.shift(1)
    room.press("Resume")
    ann.has_verdict("Animal")
    expect(ann.page.get_by_text("The game is paused")).to_be_hidden()

    write_words(bo, "Moose", "Malta", stop="yes")
    ann.sees("Bo called Stop!")
    assert animal.evaluate(CARET) == [True, "Mole ", 3]

    # In the last seconds, a word does not wait for a pause in the typing.
    ann.page.clock.install()
    ann.page.clock.pause_at(ann.page.evaluate("Date.now() / 1000 + 600"))
    expect(ann.page.locator(".countdown b")).to_have_text("0")
    ann.field("Country").press_sequentially("Mali")
    ann.page.clock.run_for(1)
    ann.has_verdict("Country")


def test_words_go_with_a_call_and_a_second_tab_overwrites_none(start):
    _room, ann, _bo = start(STOP)
    second = ann.context.new_page()
    second.goto(ann.page.url)
    ann.field("Animal").fill("Mole")
    ann.tap("Stop!")
    ann.sees("fill every field")

    second.get_by_label("Country").fill("Mali")
    second.get_by_role("button", name="Stop!").click()
    expect(second.get_by_text("Your words are in")).to_be_visible()
    ann.sees("Ann called Stop!")
    expect(ann.field("Country")).to_have_value("Mali")
    assert [word[0] for word in stored().response["words"]] == ["Mole", "Mali"]


def test_only_a_word_that_was_not_saved_is_reported(start, clock):
    room, ann, _bo = start(STOP, STOP, STOP)

    # It arrives in time, and its reply comes after the reveal.
    held = hold_moves(ann)
    ann.field("Animal").fill("Mole")
    ann.wait_until(lambda: held)
    reply = held[0].fetch()
    room.press("Reveal")
    ann.sees("Your words")
    with ann.page.expect_request_finished():
        held.pop().fulfill(response=reply)
    expect(ann.banner).to_be_hidden()

    # It arrives too late.
    room.press("Next")
    ann.field("Animal").fill("Mole")
    ann.wait_until(lambda: held)
    clock.shift(241)
    held.pop().continue_()
    expect(ann.banner).to_contain_text("not saved in time")

    # It is refused during a pause, and the question never goes on.
    ann.page.unroute_all()
    room.press("Next", "Pause")
    clock.shift(1)
    ann.field("Animal").fill("Mole")
    ann.sees("The game is paused")
    room.press("Reveal")
    expect(ann.banner).to_contain_text("not saved in time")


def test_a_double_press_buys_one_clue_and_keeps_what_was_typed(start):
    room, ann, _bo = start(TYPED | CLUES, TYPED | CLUES, sells_clues="on")
    ann.page.keyboard.type("Claude")
    ann.button("Clue").hover()
    ann.page.mouse.down(), ann.page.mouse.up()
    expect(ann.page.locator("[aria-live=polite]")).to_contain_text("He was French.")
    ann.button("Clue").hover()
    ann.page.mouse.down(click_count=2), ann.page.mouse.up(click_count=2)
    expect(ann.field("Your answer")).to_have_value("Claude")
    ann.tap("Answer")
    ann.sees("Answer sent")
    expect(ann.button("Clue")).to_be_hidden()
    assert stored().clues_used == 1

    room.press("Reveal", "Next")
    ann.sees("Question 2")
    ann.page.wait_for_timeout(500)  # A press any sooner would be half of a double press.
    ann.button("Clue").focus()
    ann.page.keyboard.down("Enter")
    ann.sees("He was French.")
    ann.page.wait_for_timeout(500)
    ann.page.keyboard.down("Enter")  # The key is still held.
    ann.page.keyboard.up("Enter")
    ann.field("Your answer").press_sequentially("Monet\n")
    ann.sees("Answer sent")
    assert stored(2).clues_used == 1


def test_two_phones_of_a_pub_team_share_its_words_and_letters(new_phone, owner):
    room = Hosted(owner, STOP | {"section": "Words"}, MATCH, HANGMAN, format="pub")
    team_up(room, "Owls", "Cy")
    ann, al = (new_phone().join(room.pin, name) for name in ("Ann", "Al"))
    for phone in (ann, al):
        phone.tap("Owls")
        phone.sees("You’re in!")
    room.press("Start", "Next")

    al.field("Animal").focus()
    ann.field("Animal").fill("Mole")
    expect(al.field("Animal")).to_have_value("Mole")
    al.field("Country").press_sequentially("Ma")
    ann.field("Animal").fill("Moose")
    room.press("Next", "Next")
    al.has_found("---’- ----")
    al.page.keyboard.type("li")
    expect(al.field("Animal")).to_have_value("Moose")
    expect(ann.field("Country")).to_have_value("Mali")

    # A letter that is typed to pick from a list is no guess.
    ann.page.get_by_role("combobox").first.press("k")
    ann.key("z").click(), al.key("o").click()
    ann.page.keyboard.type("p")
    for phone in (ann, al):
        phone.has_found("Zo-’- po--")
    assert sorted(SeatAnswer.objects.get(round=3).response) == list("opz")

    held = hold_moves(al)
    al.field("Country").fill("Malta")
    al.wait_until(lambda: held)
    room.press("Close section")
    al.sees("Pens down!")
    held[0].abort()
    al.sees("may not count")


def test_a_phone_stops_saying_that_the_game_is_paused_once_it_goes_on(start, clock):
    room, ann, _bo = start(TYPED)
    room.press("Pause")
    clock.shift(1)
    ann.sees("Paused")
    ann.field("Your answer").fill("Monet")
    ann.tap("Answer")
    ann.sees("The game is paused.")

    room.press("Resume")
    expect(ann.page.get_by_text("The game is paused.")).to_have_count(0)
    expect(ann.field("Your answer")).to_have_value("Monet")
