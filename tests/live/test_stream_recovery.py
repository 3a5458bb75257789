"""One room's trouble must not leave another's phones behind."""

import asyncio
from types import SimpleNamespace

import pytest
from django.db import OperationalError

from trivia.live import stream


@pytest.fixture
def hear(monkeypatch):
    """The first event for a phone in each of two rooms, when showing the second fails once."""
    room = SimpleNamespace(pk=1, version=1, language="")
    errors = []

    class Screens:
        seated = answered = revision = 0
        phase = "question"

        def __init__(self, state, now):
            self.room, self.key = room, state.key

        def message(self, parts):
            return {"parts": parts}

    def phones(screens, devices):
        if screens.key == "second" and errors:
            raise errors.pop()
        return SimpleNamespace(
            team_id=lambda _: None, is_host=lambda _: False, parts=lambda _: {"stage": screens.key}
        )

    def states_of(keys, now, last_look):
        snapshot = SimpleNamespace(room=room)
        return {key: SimpleNamespace(key=key, snapshot=snapshot) for key in sorted(keys)}

    async def listen():
        hub, listeners = stream.Hub(), [stream.Listener(key, "a") for key in ("first", "second")]
        for listener in listeners:
            hub.add(listener)
        async with asyncio.timeout(30):
            for listener in listeners:
                await listener.wakeup.wait()
        return [listener.pending for listener in listeners]

    def hear(error):
        errors.append(error)
        return asyncio.run(listen())

    monkeypatch.setattr(stream, "Screens", Screens)
    monkeypatch.setattr(stream, "Phones", phones)
    monkeypatch.setattr(stream.watching, "states_of", states_of)
    monkeypatch.setattr(stream, "RETRY_SECONDS", 0)
    return hear


def test_news_dropped_by_a_database_error_is_sent_afterwards(hear):
    first, second = hear(OperationalError("gone"))
    assert b"first" in first.body
    assert b"second" in second.body


def test_a_room_that_cannot_be_shown_ends_only_its_own_streams(hear):
    first, second = hear(ValueError("broken"))
    assert b"first" in first.body
    assert not first.is_last
    assert second == stream.CLOSE_STREAM
