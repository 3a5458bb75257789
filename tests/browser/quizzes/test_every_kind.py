"""One quiz with every kind, written in the editor, and played in a room and as an assignment."""

from playwright.sync_api import expect

from tests.browser.files import attach, download
from tests.factories import UserFactory
from tests.support import clip_files
from tests.views.quizzes.making import csv_table, excel_table
from tests.views.rooms.playing import pin_in

FORMULA = r"What is \(\frac{1}{2} + \frac{1}{4}\)?"
CODE = "Which names does this define?\n```\ndef twice(n):\n    return 2 * n\nsix = twice(3)\n```"
STAGES = ["Egg", "Larva", "Pupa", "Moth"]
YOUNG = {"cow": "calf", "dog": "puppy", "cat": "kitten"}

# After the slide: a choice, several, typed, a number worth double, an order, a match and a poll.
ANSWERS = {
    "Ann": ("0.75", ["twice", "six"], "beethoven!", "9.81 m/s²", STAGES, YOUNG, "Tea"),
    "Bo": (
        *("0.5", ["six"], "Beethovan", "9,8", ["Egg", "Pupa", "Larva", "Moth"]),
        *({"cow": "calf", "dog": "kitten", "cat": "puppy"}, "Tea"),
    ),
    "Cy": ("0.75", ["twice", "six", "def"], "Mozart", "10", STAGES[::-1], YOUNG, "Coffee"),
}
# Bo earns 0, ½, 1 once it is accepted, 1, ½ and ⅓. Cy earns 1, ½, 0, 0, 0 and 1.
IN_THE_ROOM = [["1", "Ann", "7000", "6"], ["2", "Bo", "4333", "2"], ["3", "Cy", "2500", "2"]]
AS_HOMEWORK = [["1", "Ann", "35", "6"], ["2", "Bo", "23", "2"], ["3", "Cy", "13", "2"]]


def add(tab, kind, text, fields, ticks=()):
    page = tab.page
    count = page.locator(".quiz-row").count()
    page.locator(f"[name=kind][value={kind}]").check()
    tab.fill(text=text, **fields)
    for tick in ticks:
        page.locator(f"#id_{tick}").check()
    page.locator("[name=text]").press("Control+Enter")
    expect(page.locator(".quiz-row")).to_have_count(count + 1)


def unfold(tab):
    for details in tab.page.locator("#question-form > details").all():
        details.evaluate("(details) => details.open = true")


def write(tab):
    add(tab, "slide", "Welcome to science night.", {})
    unfold(tab)
    add(tab, "choice", FORMULA, {"choice1": "0.75", "choice2": "0.5"}, ["right1", "is_formatted"])
    unfold(tab)
    names = enumerate(["twice", "def", "six", "return"], start=1)
    choices = {f"several-choice{number}": name for number, name in names}
    add(tab, "several", CODE, choices, ["several-right1", "several-right3", "is_formatted"])
    unfold(tab)
    attach(tab, "clip", "beethoven.wav", clip_files.wav(30))
    tune = {"typed-correct": "Beethoven", "clip_description": "Four loud notes", "clip_start": 2}
    add(tab, "typed", "Who wrote this?", tune)
    unfold(tab)
    gravity = {"number-correct": "9.81", "number-tolerance": "0.05", "number-unit": "m/s²"}
    add(tab, "number", "What is g?", gravity | {"value": 10})
    add(tab, "order", "Order a moth's life.", {"order-correct": "\n".join(STAGES)})
    pairs = {}
    for number, (parent, young) in enumerate(YOUNG.items(), start=1):
        pairs |= {f"match-item{number}": parent, f"match-match{number}": young}
    add(tab, "match", "Whose young?", pairs)
    add(tab, "poll", "What shall we drink?", {"poll-correct": "Tea\nCoffee"})


def tap(phone, choice):
    phone.button(choice).click()


def tick(phone, choices):
    for choice in choices:
        phone.page.get_by_role("checkbox", name=choice, exact=True).check()
    tap(phone, "Answer")


def type_in(phone, text):
    phone.page.get_by_label("Your answer").fill(text)
    tap(phone, "Answer")


def put_in_order(phone, items):
    for place, item in enumerate(items, start=1):
        phone.page.get_by_role("combobox", name=item).select_option(label=str(place))
    tap(phone, "Answer")


def pair(phone, matches):
    for item, match in matches.items():
        phone.page.get_by_role("combobox", name=item).select_option(label=match)
    tap(phone, "Answer")


STEPS = {
    "What is": tap,
    "Which names": tick,
    "Who wrote this?": type_in,
    "What is g?": type_in,
    "Order a moth": put_in_order,
    "Whose young?": pair,
    "What shall we drink?": tap,
}


def sees(tab, text):
    expect(tab.page.locator("main")).to_contain_text(text)


def check_question(tab, question):
    sees(tab, question)
    if question == "What is":
        expect(tab.page.locator("math mfrac")).to_have_count(2)
    if question == "Which names":
        assert "\n    return 2 * n\n" in tab.page.locator("pre").inner_text()
    if question == "Who wrote this?":
        expect(tab.page.locator("audio")).to_have_count(1)
        assert "beethoven" not in tab.page.content().lower()
    tab.check()


def accept_the_near_miss(tab):
    first = tab.page.locator(".marked-answer").first
    expect(first).to_contain_text("Beethovan 1 player Near miss")
    tab.press("Accept")


def check_report(tab, expected):
    rows = tab.page.locator(".report tbody tr").all()
    assert [row.locator("td, th").all_text_contents()[:4] for row in rows] == expected
    table = csv_table(download(tab, "Download CSV"))
    assert [row[:4] for row in table[1:]] == expected
    assert table[2][4:11] == [
        *("0.5", "six", "Beethovan", "9.8 m/s²", "Egg; Pupa; Larva; Moth"),
        *("cow → calf; dog → kitten; cat → puppy", "Tea"),
    ]
    assert excel_table(download(tab, "Download Excel")) == table


def play_in_a_room(host, open_tab, teacher):
    with host.navigating():
        host.page.locator("main").get_by_role("link", name="Host", exact=True).click()
    host.page.get_by_text("Options").click()
    host.fill(seconds=240, reading=0)
    host.page.check("[name=ignores_speed]")
    host.page.check("[name=counts_values]")
    host.press("Create room")
    phones = {nickname: open_tab("/join/", screen="phone") for nickname in ANSWERS}
    for nickname, phone in phones.items():
        phone.fill(pin=pin_in(host.text), nickname=nickname)
        phone.press("Join")
    tap(host, "Start")
    sees(phones["Ann"], "Welcome to science night.")

    for step, (question, answer) in enumerate(STEPS.items()):
        tap(host, "Next")
        check_question(host, question)
        for nickname, phone in phones.items():
            check_question(phone, question)
            answer(phone, ANSWERS[nickname][step])
        expect(host.page.locator(".reveal")).to_be_visible()
        if question == "Who wrote this?":
            sees(phones["Bo"], "500 in total")
            assert "Mozart" not in host.page.content()
            marking = open_tab(host.page.locator("#mark").get_attribute("href"), user=teacher)
            accept_the_near_miss(marking)
            sees(phones["Bo"], "1500 in total")
    tap(host, "Next")
    for row in ("1 Ann 7000", "2 Bo 4333", "3 Cy 2500"):
        sees(host, row)
    for _place, nickname, points, _correct in IN_THE_ROOM:
        sees(phones[nickname], f"{points} in total")
    host.follow("Report")
    check_report(host, IN_THE_ROOM)


def play_as_homework(tab, open_tab):
    tab.follow("Assign")
    tab.press("Assign")
    link = tab.page.url.removesuffix("manage/")
    phones = {name: open_tab(link, screen="phone", js=name != "Bo") for name in ANSWERS}
    for nickname, phone in phones.items():
        phone.fill(nickname=nickname)
        phone.press("Start")
        phone.press("Continue")
        for (question, answer), given in zip(STEPS.items(), ANSWERS[nickname], strict=True):
            check_question(phone, question)
            if nickname == "Ann":
                phone.check_axe()
            with phone.navigating():
                answer(phone, given)
    sees(phones["Bo"], "18 of 35 points")

    tab.follow("Report")
    tab.follow("Mark answers 4")
    accept_the_near_miss(tab)
    for _place, nickname, points, correct in AS_HOMEWORK:
        phones[nickname].visit(link)
        assert f"{points} of 35 points {correct} of 6 correct" in phones[nickname].text
    tab.follow("Report")
    check_report(tab, AS_HOMEWORK)


def test_screens_reports_and_downloads_agree_with_the_figures(open_tab):
    teacher = UserFactory()
    tab = open_tab("/quizzes/", user=teacher)
    tab.fill(title="Science night")
    tab.press("New quiz")
    editor = tab.page.url
    write(tab)
    play_in_a_room(tab, open_tab, teacher)
    tab.visit(editor)
    play_as_homework(tab, open_tab)
