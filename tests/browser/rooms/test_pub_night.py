"""A whole pub night on a real `serve`."""

import re

from playwright.sync_api import expect

from tests.browser.files import diagram, song
from tests.browser.rooms import test_rooms
from tests.browser.rooms.devices import NAME, SQLITE_ONLY, Device, free_ports
from tests.browser.rooms.team_phone import Phone
from tests.factories import PASSWORD, UserFactory
from tests.support.serving import alive, serve, wait_for
from tests.views.quizzes.making import csv_table
from tests.views.rooms.playing import make_quiz, pin_in
from tests.views.sittings import kinds

pytestmark = SQLITE_ONLY
chromium, stack = test_rooms.chromium, test_rooms.stack

# The Bats play their joker on Music, and the Dogs, who are on paper, on Painters. The Owls' last 4
# points come from a dispute, and they win the tie-break.
FINAL_TABLE = [
    # Place, team, Pictures, Music, Painters, adjusted, total.
    ["1", "Owls", "4", "6", "8", "0", "18"],
    ["2", "Bats", "2", "12", "4", "0", "18"],
    ["3", "Dogs", "2", "3", "8", "0", "13"],
    ["4", "Cats", "2", "3", "8", "-2", "11"],
]
HOST_THINGS = (
    "Close section|Void question|Mark answers|Download|Lock room|Up next|Not answered yet|Accept"
)
# This notes every text that the page ever has, however briefly.
WATCH_TEXT = """() => {
  window.texts = new Set([document.body.innerText]);
  const note = () => texts.add(document.body.innerText);
  new MutationObserver(note).observe(document.body, {childList: true, subtree: true});
}"""
LISTEN_FOR_COPY = """() => document.addEventListener("copy", ({target}) => {
  window.copied = target.value.slice(target.selectionStart, target.selectionEnd);
})"""
IS_PLAYING = "media => media.isMarked && !media.paused"


def add_night():
    """This runs in the served site's shell."""
    make_quiz(
        UserFactory(username="Host"),
        diagram(300, 200) | {"section": "Pictures", "value": 2},
        diagram(200, 300) | {"value": 2},
        kinds.question("typed", "Yesterday", section="Music", value=3) | song(),
        song(value=3),
        kinds.question("typed", "Claude Monet", section="Painters", value=4),
        kinds.question("typed", "Frida Kahlo", value=4),
    )


class Remote(Device):
    def step(self, button="Next"):
        live = self.page.locator("#live")
        before = live.get_attribute("data-step")
        self.tap(button)
        expect(live).not_to_have_attribute("data-step", before, timeout=20_000)

    def edit_team(self, name, button, **fields):
        self.follow("Teams")
        self.follow(name)
        self.fill(**fields)
        self.press(button)
        self.follow("← Back to the room")


class Night:
    def __init__(self, chromium, stack, data_dir):
        self.chromium, self.stack, self.data_dir = chromium, stack, data_dir
        (self.port,) = free_ports(1)
        self.start_server()
        done = self.site.manage("shell", "--command", f"import {__name__} as m; m.add_night()")
        assert done.returncode == 0, done.stderr

    def start_server(self):
        options = (self.data_dir, f"--port={self.port}", "--no-tasks")
        self.site = self.stack.enter_context(
            serve(*options, prepared=True, TRIVIA_SITE_URL=f"http://{NAME}")
        )

    def kill_server(self):
        processes = self.site.processes()
        for process in processes:
            process.kill()
        wait_for(lambda: not alive(processes), "the server's end")

    def device(self, kind, screen="phone"):
        device = kind(self.chromium, f"http://{NAME}:{self.port}", screen=screen)
        self.stack.callback(device.close)
        return device

    def open_room(self):
        screen = self.screen = self.device(Device, "desktop")
        screen.visit("/accounts/login/?next=/host/")
        screen.fill(username="Host", password=PASSWORD)
        screen.press("Sign in")
        screen.page.get_by_role("radio", name="Pub quiz").check()
        screen.page.get_by_label("Questions", exact=True).select_option(label="Quiz night")
        screen.press("Create room")
        self.pin = pin_in(screen.text)

        screen.page.evaluate(LISTEN_FOR_COPY)
        screen.tap("Copy link")
        screen.sees("Copied!")
        assert screen.page.evaluate("copied").endswith(f"/join/?pin={self.pin}")
        screen.tap("Mute")
        expect(screen.button("Sound on")).to_be_visible()

        remote = self.remote = self.device(Remote)
        remote.visit(f"{screen.page.url}remote/")
        remote.fill(username="Host", password=PASSWORD)
        remote.press("Sign in")
        expect(screen.button("Start")).to_be_hidden()
        screen.page.evaluate(WATCH_TEXT)

    def form_teams(self):
        self.phones = [self.device(Phone).join(self.pin, n) for n in ("Ann", "Al", "Bo", "Cy")]
        ann, al, bo, cy = self.phones
        bo.team_name.press_sequentially("Ba")
        ann.make_team("Owls")
        expect(bo.button("Owls")).to_be_visible()
        bo.page.keyboard.type("ts\n")
        expect(bo.page.get_by_role("heading", name="Bats")).to_be_visible()
        al.tap("Owls")
        ann.sees("Ann Al")
        cy.expect_error_at(f"{cy.page.url}seat/")
        cy.team_name.fill("owls")
        cy.tap("Make team")
        cy.sees("Another team has that name.")
        expect(cy.team_name).to_have_value("owls")
        cy.make_team("Cats")

        on_screen = self.screen.page.get_by_role("link", name="Cy", exact=True)
        before = on_screen.inner_html()
        cy.tap("New avatar")
        wait_for(lambda: on_screen.inner_html() != before, "the new avatar")

        self.remote.follow("Teams")
        self.remote.fill(name="Dogs")
        self.remote.press("Add team")
        self.remote.follow("← Back to the room")
        self.screen.sees("4 teams")

    def play_pictures(self):
        (ann, al, bo, cy), remote = self.phones, self.remote
        remote.step("Start")
        remote.step()
        remote.sees("The answer: Right 1")
        for device in (self.screen, ann):
            expect(device.page.get_by_alt_text("A ring")).not_to_have_js_property("naturalWidth", 0)
        ann.pick("Wrong 1"), bo.pick("Right 1"), cy.pick("Wrong 1")
        self.screen.sees("3 of 3 teams answered")
        remote.step()
        al.pick("Right 1"), al.pick("Right 2"), bo.pick("Wrong 2"), cy.pick("Right 2")
        ann.has_answer(1, "Right 1")
        remote.step("Close section")
        remote.step()
        ann.sees("Correct!"), cy.sees("Wrong")
        remote.step(), remote.step()
        self.screen.sees("Standings")

    def play_music(self):
        (ann, al, bo, cy), remote = self.phones, self.remote
        remote.step()
        bo.button("Play joker").dblclick(delay=150)
        self.screen.sees("Joker played: Bats")
        remote.step()
        self.screen.page.wait_for_function("() => document.querySelector('audio')?.currentTime")

        # Neither a teammate's answer nor the next question disturbs Ann's clip or her typing.
        ann.tap("Play clip")
        clip = ann.question(3).locator("audio")
        clip.evaluate("media => { media.isMarked = true }")
        ann.field(3).press_sequentially("Yester")
        al.write(3, "Help")
        ann.has_answer(3, "Help")
        remote.step()
        ann.sees("What is fact 4?")
        assert clip.evaluate(IS_PLAYING)
        ann.page.keyboard.type("day\n")
        expect(al.field(3)).to_have_value("Yesterday")
        expect(al.note(3)).to_be_empty()
        al.pick("Right 4"), bo.write(3, "yesterday"), bo.pick("Right 4"), cy.pick("Wrong 4")

        self.kill_server()
        cy.send(3, "Yesterday")
        expect(cy.note(3)).to_contain_text("may not be saved")
        self.start_server()
        cy.question(3).get_by_role("button", name="Answer").click()
        expect(cy.note(3)).to_have_text("Saved.")
        remote.step("Close section")
        remote.step(), remote.step()
        bo.sees("+6 points, with the joker")
        remote.step()

    def play_painters(self):
        (ann, al, bo, cy), remote = self.phones, self.remote
        remote.step(), remote.step()
        self.change_at_once(5, {ann: "Claude Monet", al: "claude monet"})
        bo.write(5, "Claude Monet"), cy.write(5, "Claude Monnet!")
        remote.step()
        ann.write(6, "Mrs Rivera"), bo.write(6, "Picasso"), cy.write(6, "Frida Kahlo")
        remote.step("Close section")
        self.accept("Claude Monnet!")
        remote.check_axe()
        remote.follow("Teams")
        remote.follow("Dogs")
        remote.fill(section_1=2, section_2=3, section_3=4)
        remote.page.get_by_label("Joker").select_option(label="Painters")
        remote.press("Save scores")
        remote.follow("← Back to the room")
        self.check_screen_never_showed("Monet|Kahlo|Rivera")
        remote.step(), remote.step()
        al.sees("Wrong")
        self.accept("Mrs Rivera")
        al.sees("Correct!")
        remote.edit_team("Cats", "Adjust points", points=-2, reason="Phone out")
        remote.step()

    def change_at_once(self, round, answers):
        held = []
        for phone, text in answers.items():
            phone.page.route("**/answer/", lambda route: held.append(route), times=1)  # noqa: PLW0108
            phone.send(round, text)
        while len(held) < len(answers):
            self.screen.page.wait_for_timeout(10)
        for route in held:
            route.continue_()

        def is_settled():
            texts = {phone.field(round).input_value() for phone in answers}
            notes = sorted(phone.note(round).inner_text() for phone in answers)
            return len(texts) == 1 and notes == ["", "Saved."] and texts.pop()

        standing = wait_for(is_settled, "one answer on both phones")
        for phone in answers:
            phone.has_answer(round, standing)

    def accept(self, answer):
        row = self.remote.page.get_by_role("listitem").filter(has_text=answer)
        row.get_by_role("button", name="Accept").click()
        expect(row).to_contain_text("Accepted")

    def break_the_tie(self):
        (ann, _al, bo, cy), remote = self.phones, self.remote
        remote.follow("Tie-break")
        remote.fill(question="How many beans?", answer=700)
        remote.press("Ask tie-break")
        cy.sees("How many beans?")
        expect(cy.field(7)).to_have_count(0)
        ann.write(7, "650"), bo.write(7, "800")
        remote.step("Close section")
        remote.step()
        ann.sees("The closest!")
        remote.step()

    def table(self):
        self.screen.sees("Final standings")
        rows = self.screen.page.get_by_role("row").all()[1:]
        cells = [row.locator("th, td").all_text_contents() for row in rows]
        return [[(cell.split() or ["0"])[0] for cell in row] for row in cells]

    def download(self):
        self.remote.page.get_by_text("More", exact=True).click()
        with self.remote.page.expect_download() as download:
            self.remote.page.get_by_role("link", name="Download CSV").click()
        heads, *rows = csv_table(download.value.path().read_bytes())
        sections = [head for head in heads if head.startswith("section")]
        columns = ["rank", "team", *sections, "adjusted", "points"]
        return [[row[heads.index(column)] for column in columns] for row in rows]

    def check_screen_never_showed(self, pattern):
        assert not re.findall(pattern, " ".join(self.screen.page.evaluate("[...texts]")))


def test_a_whole_night_ends_in_the_table_worked_out_beforehand(chromium, stack, tmp_path):
    night = Night(chromium, stack, tmp_path)
    night.open_room()
    warnings = []
    night.remote.page.on("dialog", lambda each: (warnings.append(each.message), each.accept()))
    night.form_teams()
    night.play_pictures()
    night.play_music()
    night.play_painters()
    night.break_the_tie()
    assert night.table() == FINAL_TABLE
    night.screen.check_axe()

    night.remote.step()
    night.screen.sees("Podium")
    assert night.download() == FINAL_TABLE
    assert warnings == ["Nothing is entered yet for: Dogs. Go on?"] * 2
    night.check_screen_never_showed(HOST_THINGS)
