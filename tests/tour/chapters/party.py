"""Play with friends: each game on its host's phone, a friend's phone and the big screen."""

from tests.support.playing import get, post
from tests.tour import content
from tests.tour.chapters.rooms import Night
from tests.tour.touring import press


def visit(tour):
    tour.see("setup", get(tour.visitor(), "/party/"))
    for game in ("clues", "stop", "price", "hangman"):
        setup = get(tour.visitor(), "/party/")
        host = press(setup, "game", game, nickname=content.NAMES[0])
        night = Night(tour, game, get(host.client, host.url.replace("rooms", "host")))
        night.phones.append(host)
        night.seat(content.NAMES[1:])
        if game == "clues":
            night.see("lobby")
        press(host.reload(), "button", "next")
        _wait_for(night, "question")
        night.see("question")
        if game == "price":
            tour.see("paused", press(host.reload(), "button", "pause"))
            press(host.reload(), "button", "resume")
        night.answer(night.phones[:-1])
        if game == "stop":
            _call_stop(night)
        _wait_for(night, "reveal")
        night.see("reveal")
        tour.see(f"{game}-reveal-friend", night.phones[1].reload())
        night.press("end")
        if game == "clues":
            night.see("podium")
            tour.see("podium-friend", night.phones[1].reload())


def _wait_for(night, phase):
    for _try in range(100):
        if night.room.phase == phase:
            return
        night.tour.clock.shift(2)
        night.phones[-1].reload()
    raise TimeoutError(f"The room never came to {phase}.")


def _call_stop(night):
    caller = night.phones[0]
    call = {"word1": content.COUNTRY, "stop": "yes"}
    night.tour.clock.shift(15)
    called = post(caller.client, f"{caller.url}move/", round=night.room.round, **call)
    assert "stop-call" in called.html, called
    night.see("called")
    night.tour.see("stop-called-friend", night.phones[1].reload())
    _wait_for(night, "voting")
    night.see("voting")
    night.tour.see("stop-ballot", night.phones[-1].reload())
