"""Play with friends, from the home page to the podium, and the buttons of a host who plays too."""

import re

from tests.browser.rooms import partying
from tests.browser.rooms.partying import expect
from tests.browser.rooms.test_sounds import SPY
from tests.views.rooms.party.playing import Party, write_words
from tests.views.rooms.playing import Hosted, join, pin_in
from trivia.models import Room
from trivia.rules.rooms import DEFAULT_READING, DEFAULT_SECONDS
from trivia.rules.rooms.party import LONGEST_REVEAL_SECONDS
from trivia.rules.stop.together import SECONDS_AFTER_CALL

clock, new_phone = partying.clock, partying.new_phone

# Keeps the page as it loaded, and every message of the stream and every reply after that.
RECORD = """window.received = [];
addEventListener("DOMContentLoaded", () => received.push(document.documentElement.outerHTML));
window.EventSource = class extends EventSource {
  constructor(url) {
    super(url);
    this.addEventListener("message", ({data}) => received.push(data));
  }
};
const plainFetch = fetch;
window.fetch = async (...request) => {
  const reply = await plainFetch(...request);
  received.push(await reply.clone().text());
  return reply;
}"""
# Takes what has been received, up to the first message that shows a question's result or its vote.
TAKE_RECEIVED = """(round) => {
  const isClosed = (text) => new RegExp(`"step": "${round}-(reveal|voting)"`).test(text);
  const texts = received.splice(0);
  return texts.slice(0, texts.concat(`"step": "${round}-reveal"`).findIndex(isClosed)).join(" ");
}"""
IS_RIGHT, IS_WRONG = re.compile(r"^Right"), re.compile(r"^Wrong \d+a")


def open_party(host, game):
    host.visit("/")
    host.follow("Play with friends")
    host.fill(nickname="Hal")
    host.page.get_by_label("5", exact=True).check()
    host.press(game)
    return pin_in(host.text)


def test_a_visitor_is_three_presses_from_the_first_question(new_phone):
    host = new_phone()
    host.visit("/")
    host.follow("Play with friends")
    host.press("Clue race")
    host.tap("Start")
    host.sees("What is fact")


class Evening:
    """The clock stands still in a question, so every answer earns its full 100 points."""

    def __init__(self, new_phone, clock):
        self.clock, self.round = clock, 0
        self.phones = hal, *friends = [new_phone() for _each in range(4)]
        for phone in self.phones:
            phone.context.add_init_script(RECORD)
        self.pin = open_party(hal, "A bit of everything")
        for phone, name in zip(friends, ("Ann", "Bo", "Cy"), strict=True):
            phone.join(self.pin, name)
        hal.sees("4 players")
        hal.tap("Start")

    def next_question(self, *awake):
        awake = awake or self.phones
        if self.round:
            self.clock.shift(LONGEST_REVEAL_SECONDS + 1)
        self.round += 1
        awake[0].is_in("reading")
        self.clock.shift(DEFAULT_READING + 0.1)
        for phone in awake:
            phone.is_in("question")

    def check_secrets(self, *secrets):
        """Each is a pattern, and then the only phones that may have received it, and must have."""
        for phone in self.phones:
            received = phone.page.evaluate(TAKE_RECEIVED, self.round)
            for pattern, *owners in secrets:
                assert bool(re.search(pattern, received)) == (phone in owners), pattern

    def earned(self, *points):
        for phone, each in zip(self.phones, points, strict=True):
            phone.is_in("reveal")
            phone.sees(re.compile(rf"(?<!\d){each}\s*in total"))

    def race_for_clues(self):
        hal, ann, bo, cy = self.phones
        self.next_question()
        ann.tap("Clue")
        ann.sees("A hint at fact")
        hal.tap(IS_RIGHT), ann.tap(IS_RIGHT), bo.tap(IS_WRONG)
        is_right = ["Right" in each for each in cy.page.locator(".choice").all_inner_texts()]
        cy.page.keyboard.press(str(1 + is_right.index(True)))
        self.earned(100, 60, 0, 100)
        self.check_secrets(("A hint at", ann), ("A broad hint",), ("That is why",))

    def guess_the_price(self):
        hal, ann, bo, cy = self.phones
        self.next_question()
        for phone, price in ((hal, "9.11"), (ann, "2.22"), (bo, "3.33")):
            expect(phone.field("Your answer")).to_be_focused()
            phone.page.keyboard.type(f"{price}\n")
            phone.sees("Answer sent")
        cy.page.keyboard.type("1.44\n")
        self.earned(100, 160, 0, 100)
        bo.sees("$2.37")
        # The clock and the drawings have numbers too.
        self.check_secrets((r"[$>]2\.37(?!\d)",), (r"\$2\.22", ann), (r"\$9\.11", hal))

    def race_at_hangman(self):
        hal, ann, bo, cy = self.phones
        self.next_question()
        for letter in "xyzebra":
            hal.key(letter).click()
        ann.page.keyboard.type("zebra")
        bo.page.keyboard.type("qwtuio")
        hal.sees("Solved!"), ann.sees("Solved!"), bo.sees("No attempts left")
        cy.has_found("-----")
        self.check_secrets(("(?i)z, e, b|zebra", hal, ann), ("key is-right", hal, ann))
        cy.page.keyboard.type("zebxra")
        self.earned(167, 260, 0, 183)

    def play_stop(self):
        hal, ann, bo, cy = self.phones
        self.next_question()
        hal.page.keyboard.type("Mole\nMalta\n")
        bo.page.keyboard.type("Moose\nMordor")
        hal.has_verdict("Country")
        bo.has_verdict("Country", "Not known: the others will vote on it")
        ann.page.keyboard.type("Mole\nMyanmar")
        ann.tap("Stop!")
        ann.sees("Your words are in")
        cy.sees("Ann called Stop!")
        cy.page.keyboard.type("Mouse")
        cy.has_verdict("Animal")
        self.clock.shift(SECONDS_AFTER_CALL + 0.1)
        bo.sees("The others are voting")
        hal.tap("Yes"), ann.tap("No"), cy.tap("Yes")
        self.earned(192, 285, 30, 198)
        self.check_secrets(
            ("Mole", hal, ann), ("Malta", hal), ("Myanmar", ann), ("Mordor", bo), ("Mouse", cy)
        )

    def play_on_without_the_host(self):
        hal, ann, bo, cy = self.phones
        hal.set_locked(True)
        hal.context.set_offline(True)
        self.next_question(ann, bo, cy)
        ann.tap(IS_WRONG), bo.tap(IS_RIGHT), cy.tap(IS_RIGHT)
        for phone in (ann, bo, cy):
            phone.sees("Answer sent")
        self.clock.shift(DEFAULT_SECONDS + 1)
        bo.sees("Correct!")
        hal.sees("Your words")
        hal.context.set_offline(False)
        hal.set_locked(False)
        self.earned(192, 285, 130, 298)

    def reach_the_podium(self):
        hal = self.phones[0]
        for totals in ((292, 385, 230, 398), (392, 485, 330, 498)):
            self.next_question()
            for phone in self.phones:
                phone.tap(IS_RIGHT)
            self.earned(*totals)
        self.clock.shift(LONGEST_REVEAL_SECONDS + 1)
        for phone in self.phones:
            expect(phone.page.locator(".podium bdi")).to_have_text(["Cy", "Ann", "Hal"])
            expect(phone.banner).to_be_hidden()
        hal.tap("Play again")
        hal.sees("4 players")
        assert pin_in(hal.text) == self.pin
        for phone in self.phones:
            expect(phone.page).to_have_url(re.compile(Room.objects.latest("pk").key))
            phone.is_in("lobby")


def test_four_phones_play_a_bit_of_everything_with_nobody_pressing_next(new_phone, clock):
    evening = Evening(new_phone, clock)
    evening.race_for_clues()
    evening.guess_the_price()
    evening.race_at_hangman()
    evening.play_stop()
    evening.play_on_without_the_host()
    evening.reach_the_podium()


def test_the_hosts_buttons_outlast_a_redraw(new_phone, clock):
    host = new_phone()
    page, pin = host.page, open_party(host, "Clue race")
    page.get_by_text("More", exact=True).click()
    start = host.button("Start").element_handle()
    start.hover()
    page.mouse.down()
    join(pin, "Ann")
    host.sees("2 players")
    expect(page.get_by_role("link", name="Ann")).to_be_visible()
    expect(host.button("Lock room")).to_be_visible()
    start.hover()
    page.mouse.up()

    host.is_in("reading")
    host.tap("Lock room")
    expect(host.button("Unlock room")).to_be_focused()
    clock.shift(DEFAULT_READING + 1)
    host.is_in("question")
    expect(host.button("Reveal")).to_be_visible()
    host.tap("Pause")
    host.sees("Paused")
    clock.shift(100)
    host.tap("Resume")
    expect(host.button("Reveal")).to_be_hidden()
    expect(host.button(IS_RIGHT)).to_be_enabled()

    # A press that the server fails on does not hold up the next.
    page.route("**/rooms/*/*/", lambda route: route.fulfill(status=500, body="Oops"))
    host.tap("Pause")
    expect(host.banner).to_contain_text("Something went wrong")
    page.unroute_all()
    host.tap("Pause")
    host.sees("Paused")


def test_play_again_on_a_remote_takes_every_screen_along(new_phone, owner):
    room = Hosted(owner)
    screen, ann = new_phone(screen="desktop", user=owner.user), new_phone().join(room.pin, "Ann")
    room.press("End")
    screen.visit(room.lobby.url)
    remote = new_phone(user=owner.user)
    remote.visit(f"{room.lobby.url}remote/")
    screen.button("Show controls").wait_for()
    remote.follow("Play again")
    remote.press("Create room")

    key = Room.objects.latest("pk").key
    expect(remote.page).to_have_url(f"/host/{key}/remote/")
    expect(screen.page).to_have_url(f"/host/{key}/")
    expect(ann.page).to_have_url(f"/rooms/{key}/")
    screen.sees("Ann")


def test_the_big_screen_sounds_through_a_call_and_a_vote(new_phone, owner, clock):
    party = Party("Stop!", "Ann", client=owner)
    hal, ann = party.start(clock)
    screen = new_phone(screen="desktop", user=owner.user)
    screen.page.add_init_script(SPY)
    screen.visit(Room.objects.get().get_absolute_url())
    screen.tap("Sound on")
    screen.button("Mute").wait_for()

    write_words(hal, "Mothra")
    write_words(ann, "Mole", "Mali", stop="yes")
    screen.sees("Ann called Stop!")
    screen.wait_until(lambda: screen.page.evaluate("notes"))
    clock.shift(SECONDS_AFTER_CALL + 1)
    screen.sees("Do these count?")
    before = screen.page.evaluate("notes")
    party.press("Next")
    screen.is_in("reveal")
    screen.wait_until(lambda: screen.page.evaluate("notes") > before)
