"""Parties on a real `serve`: a full room, and a stalled database."""

import asyncio
import sqlite3
import time
from contextlib import closing

from tests.operations import partying
from tests.operations.partying import everyone_reaches
from tests.support.serving import serve
from trivia.rules.stop.together import SECONDS_AFTER_CALL

PLAYERS = 200
# A word that is sent this soon after a call must count. The other seconds are for its way there.
SURELY_IN_TIME_SECONDS = 2


def unknown(letter, at, number):
    return f"{letter}qz{at}x{number}"


def pick(letter, listed, player, at):
    """A listed word that many share, a rare one, or an unknown one that is shared or not."""
    words = listed[at]
    return [
        words[0],
        words[player % len(words)],
        words[(7 * player + 1) % len(words)],
        words[player // 2 % len(words)],
        unknown(letter, at, player // 12),
        unknown(letter, at, 1000 + player),
    ][(player + at) % 6 if player else 0]


async def type_words(phone, words):
    """As a typist does: a word is saved half typed, and two words go in one move."""
    for fields in ({0: words[0][:2]}, {0: words[0], 1: words[1]}, {2: words[2]}):
        assert not await phone.write(fields)
    assert not await phone.write({3: words[3], 4: words[4], 5: f"{words[5][0]}qy0"})


async def call_stop(phone, words):
    called_at = time.monotonic()
    assert not await phone.write(words, stop="yes")
    return called_at


async def change(words_of_phones, called_at):
    """Send everyone's last change at once. Only one that a slow client sent late may be refused."""

    async def send(phone, words):
        is_in_time = time.monotonic() - called_at < SURELY_IN_TIME_SECONDS
        refusal = await phone.write(words)
        assert not (refusal and is_in_time), refusal

    await asyncio.gather(*(send(phone, words) for phone, words in words_of_phones.items()))


async def vote(phones, listed, most):
    """Each phone votes on its first words. Some get only yes, some only no, and some both."""
    ballots = [partying.ballot(each.parts) for each in await everyone_reaches(phones, "1-voting")]
    await phones[0].press("pause")  # A slow client would run out of time.
    given = {word for phone in phones for at, word in phone.words.items() if word not in listed[at]}
    assert {word for ballot in ballots for _digest, word in ballot} == given

    async def fill_in(number, phone):
        assert not {word for _digest, word in ballots[number]} & set(phone.words.values())
        for digest, word in ballots[number][:most]:
            await phone.vote(digest, word, is_yes=[True, False, number % 2][int(word[-1]) % 3])

    await asyncio.gather(*(fill_in(number, phone) for number, phone in enumerate(phones)))


async def check_points(phones, categories, listed):
    due = partying.due_points(phones, listed)
    for phone, reveal in zip(phones, await everyone_reaches(phones, "1-reveal"), strict=True):
        assert partying.points_shown(reveal.parts) == sum(due[phone.name].values()), phone.name
    await check_report(phones, categories, due)
    return due


async def check_report(phones, categories, due):
    rows = await partying.report(phones[0])
    assert len(rows) == len(phones)
    for phone in phones:
        row, points = rows[phone.name], due[phone.name]
        assert int(row[2]) == sum(points.values()), row
        assert partying.due_cell(phone, categories, points) in row


def test_a_room_of_200_plays_stop_with_no_lost_word():
    async def play(site):
        async with partying.party(site, "stop", PLAYERS) as phones:
            host, *others = phones
            letter, categories = partying.letter_and_categories(host)
            listed = partying.listed_words(letter, categories)
            sheets = {
                phone: [pick(letter, listed, number, at) for at in range(6)]
                for number, phone in enumerate(phones)
            }
            await asyncio.gather(*(type_words(phone, sheets[phone]) for phone in phones))
            last = {phone: {5: sheets[phone][5]} for phone in others}
            await change(last, await call_stop(host, {5: sheets[host][5]}))
            await vote(phones, listed, most=3)
            await host.press("next", "1-voting")
            due = await check_points(phones, categories, listed)
            assert {each for points in due.values() for each in points.values()} == {0, 10, 15}

    with serve(None, "--no-tasks", prepared=True) as site:
        asyncio.run(play(site))
        assert "Traceback" not in site.output


def test_a_round_waits_for_the_words_that_queue_behind_a_stalled_database(data_dir):
    async def play(site):
        async with partying.party(site, "stop", PLAYERS // 2) as phones:
            host, *others = phones
            letter, categories = partying.letter_and_categories(host)
            listed = partying.listed_words(letter, categories)
            called_at = await call_stop(host, {at: listed[at][0] for at in range(6)})
            last = {phone: {0: unknown(letter, 0, at)} for at, phone in enumerate(others)}
            with closing(sqlite3.connect(data_dir / "db.sqlite3", timeout=60)) as other:
                other.execute("BEGIN IMMEDIATE")
                changes = asyncio.create_task(change(last, called_at))
                await asyncio.sleep(SECONDS_AFTER_CALL + 1)
            await changes
            if any(phone.words for phone in others):
                await vote(phones, listed, most=1)
                await host.press("next", "1-voting")
            await check_points(phones, categories, listed)

    with serve(data_dir, "--no-tasks", DATABASE_URL="") as site:
        asyncio.run(play(site))
