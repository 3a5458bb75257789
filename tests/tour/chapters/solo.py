"""Every game that one plays alone, from its start to its result."""

import re
from datetime import timedelta

from tests.support import prices, words
from tests.support.playing import get, post
from tests.tour import content
from tests.tour.answering import answer
from tests.tour.touring import follow, go, press, submit


def visit(tour):
    player, guest = tour.visitor(content.PLAYER), tour.visitor()
    for name, path in [("home", "/"), ("history", "/history/"), ("review", "/review/")]:
        tour.see(f"{name}-empty", get(guest, path))
    for game in (_clues, _daily, _timed, _hangman, _stop, _price, _bank):
        game(tour, player, guest)
    submit(get(player, "/trivia/"))
    tour.see("home", get(player, "/"))
    tour.see("history", get(player, "/history/"))
    boards = tour.see("leaderboards", get(player, "/leaderboards/"))
    tour.see("leaderboard", follow(boards, r"/leaderboards/\w"))


def _to_the_end(page, skill=0):
    while page.choices:
        page = answer(page, skill)
    return page


def _clues(tour, player, guest):
    start = tour.see("clues-start", get(player, "/trivia/"))
    tour.see("clues-refused", submit(start, rounds=0))
    page = tour.see("clues-question", submit(start, rounds=3))
    tour.see("cancel", go(page, "cancel/"))
    page = tour.see("clues-clue", press(page, "clue"))
    page = tour.see("clues-right", answer(page))
    page = tour.see("clues-wrong", answer(page, 1))
    result = answer(page)
    invitation = re.search(r'/challenge/[^"]+', result.html)[0]
    page = tour.see("challenge-start", get(guest, invitation))
    tour.see("challenge-result", _to_the_end(submit(page, nickname=content.NAMES[1])))
    tour.see("clues-result", result.reload())
    own = _to_the_end(submit(get(guest, "/trivia/"), rounds=1))
    tour.see("nickname", post(guest, f"{own.url}nickname/", nickname="Bo" * 50))


def _daily(tour, player, _guest):
    page = tour.see("daily-start", get(player, "/daily/"))
    result = tour.see("daily-result", _to_the_end(submit(page)))
    get(player, result.url.replace("trivia", "daily"))
    tour.see("daily-done", page.reload())
    tour.clock.shift(timedelta(days=2))
    page = tour.see("past-dailies", get(player, "/daily/past/"))
    tour.see("past-daily-result", _to_the_end(press(page, "day"), 1))
    page = tour.see("review-start", get(player, "/review/"))
    tour.see("review-result", _to_the_end(submit(page)))


def _timed(tour, player, _guest):
    def move(page, name):
        return post(player, f"{page.url}{name}/", round=page.fields["round"])

    page = submit(tour.see("timed-start", get(player, "/timed/")))
    go(page, "cancel/")
    tour.clock.shift(2.5)
    page = tour.see("timed-question", move(page, "joker"))
    page = tour.see("timed-right", answer(page))
    for _round in range(9):
        page = answer(move(page, "next"))
    tour.see("timed-won", page)
    tour.see("timed-lost", answer(submit(get(player, "/timed/")), 1))


def _hangman(tour, player, guest):
    def guess(page, letters):
        return [post(page.client, f"{page.url}guess/", move=each) for each in letters][-1]

    page = submit(tour.see("hangman-start", get(player, "/hangman/")))
    go(page, "cancel/")
    page = tour.see("hangman-playing", guess(page, "zqbé"))
    tour.see("hangman-won", guess(page, "era"))
    page = tour.see("hangman-set", get(player, "/hangman/set/"))
    own = submit(page, word=content.WORD, hint=content.HINT)
    page = tour.see("hangman-from-friend", get(guest, own.url))
    tour.see("hangman-lost", guess(submit(page, nickname=content.NAMES[2]), content.MISSES))
    tour.see("hangman-own-word", own.reload())
    tour.see("hangman-words", get(player, "/hangman/words/"))


def _stop(tour, player, _guest):
    page = submit(tour.see("stop-start", get(player, "/stop/")))
    typed = words.fields(Animal=content.STOP_WORDS[0], Country=content.STOP_WORDS[1])
    tour.clock.shift(7.5)
    tour.see("stop-checked", post(player, f"{page.url}check/", **typed))
    page = tour.see("stop-result", post(player, f"{page.url}submit/", **typed))
    press(page, "word")
    tour.see("stop-suggest", get(player, "/stop/suggest/"))


def _price(tour, player, _guest):
    page = submit(tour.see("price-start", get(player, "/price/")))
    go(tour.see("price-product", page), "cancel/")
    tiles = re.findall(r'name="tile" value="(\d+)"><span>(\d)', page.html)
    wrong = next(at for at, digit in tiles if digit != content.PRICE[0])
    page = tour.see("price-wrong", prices.put(page, wrong, 0))
    page = tour.see("price-solved", prices.solve(page))
    while "move" in page.fields:
        page = prices.solve(page)
    tour.see("price-result", page)


def _bank(tour, player, _guest):
    page = tour.see("practice", get(player, "/practice/"))
    page = tour.see("practice-answered", press(page, "choice"))
    page = tour.see("report-question", follow(page, "/questions/report/"))
    submit(page, reason=content.REASON)
    page = get(player, "/questions/new/")
    tour.see("submit-question-refused", submit(page))
    tour.see("submit-question", submit(page, question=content.HINT, **content.BANK))
    tour.see("formatting-preview", post(player, "/questions/preview/", **content.MATHS))
    post(player, "/questions/pictures/", pictures="on")
