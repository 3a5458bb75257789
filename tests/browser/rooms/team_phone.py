"""A team member's phone at a pub quiz."""

from playwright.sync_api import expect

from tests.browser.rooms.devices import Device


class Phone(Device):
    def join(self, pin, nickname):
        self.visit(f"/join/?pin={pin}")
        self.fill(nickname=nickname)
        self.press("Join")
        return self

    @property
    def team_name(self):
        return self.page.get_by_label("A new team’s name")

    def make_team(self, name):
        self.team_name.fill(name)
        self.tap("Make team")
        self.sees("You’re in!")

    def question(self, round):
        return self.page.locator(f"#question-{round}")

    def field(self, round):
        return self.question(round).get_by_role("textbox", name="Your answer")

    def note(self, round):
        return self.question(round).get_by_role("status")

    def send(self, round, text):
        self.field(round).fill(text)
        self.question(round).get_by_role("button", name="Answer").click()

    def write(self, round, text):
        self.send(round, text)
        self.has_answer(round, text)

    def pick(self, choice):
        self.tap(choice)
        self.has_answer(choice.split()[-1], choice)

    def has_answer(self, round, text):
        expect(self.question(round)).to_contain_text(f"team’s answer: {text}", timeout=20_000)
