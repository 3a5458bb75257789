import pytest

from tests.views.rooms.party.playing import hosted, move
from tests.views.rooms.playing import download, pick, verdict
from tests.views.sittings.kinds import CLOSEST, type_in

CLUES = {"clue1": "It is round.", "clue2": "It is red."}


@pytest.fixture
def race(owner):
    return hosted(owner, CLUES, names=("Ann", "Bo", "Cy", "Di"), sells_clues="on")


def buy(phone, count=1):
    return [phone.reload().press("Clue") for _each in range(count)][-1]


def test_a_right_answer_earns_five_three_or_one_fifths(race, clock):
    room, ann, bo, cy, di = race
    buy(bo), buy(cy, 2)
    clock.shift(6)  # 6 s of 30 leaves 900 points.
    pick(ann), pick(bo), pick(cy), pick(di, right=False)

    assert [verdict(each)[1] for each in (ann, bo, cy, di)] == [900, 540, 180, 0]
    for page in (room.screen, cy.reload()):
        assert "Dared without clues: Ann ✓ Di ✗" in page


def test_a_clue_is_private(race):
    room, ann, bo, *_ = race
    page = buy(ann)
    assert "It is round." in page
    assert "It is red." not in page
    assert "up to 200, not 600" in page
    assert "round." not in bo.reload().html + room.screen.html
    assert "0 of 4 answered" in room.screen


def test_a_clue_sent_twice_is_bought_once(race):
    room, ann, *_ = race
    before = ann.reload()
    before.press("Clue"), before.press("Clue")
    pick(ann)
    room.press("Reveal")
    assert verdict(ann)[1] == 600


@pytest.mark.parametrize(
    ("clue", "problem"), [("2", "Ask for clue 1 first."), ("x", "no such clue"), ("0", "no such")]
)
def test_a_clue_out_of_turn_is_refused(race, clue, problem):
    assert problem in move(race[1], clue=clue)


def test_no_clue_is_sold_after_the_answer_and_the_first_answer_stands(race):
    room, ann, *_ = race
    before = ann.reload()
    pick(ann)
    assert "cost you nothing" in before.press("Clue")
    assert "your first answer stands" in before.press("Wrong 1")
    room.press("Reveal")
    assert verdict(ann)[1] == 1000


def test_a_clue_strikes_out_a_choice_where_none_is_written(owner):
    _room, ann, *_ = hosted(owner, {"wrong2": "Wrong too"}, sells_clues="on")
    (struck,) = [each for each in buy(ann).choices if each.disabled]
    assert struck.label.startswith("Wrong")
    assert "ruled out" in move(ann, choice=struck.data["choice"])


def test_buying_a_clue_is_no_answer(owner):
    room, ann, bo, _cy = hosted(owner, CLOSEST | CLUES, sells_clues="on")
    buy(ann), buy(bo)
    type_in(bo.reload(), "5")
    room.press("Reveal")

    assert [verdict(each)[:2] for each in (ann, bo)] == [("No answer", 0), ("Correct!", 600)]
    assert "100% correct" in download(room)[0][-3]


def test_a_room_sells_none_unless_asked(owner):
    _room, ann, *_ = hosted(owner, CLUES)
    assert "Clue" not in [button.label for button in ann.reload().buttons]
    assert "round." not in move(ann, clue="1").html
