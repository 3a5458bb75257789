"""Server-sent events for live rooms. This is plain ASGI, so a waiting phone holds no thread.

One poller in each process reads every watched room, on its own thread, and sends each stream what
has changed. It reads at once after a change in its own process. Processes share nothing but the
database, so it also reads ten times a second.
"""

import asyncio
import json
import logging
import re
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Iterator, MutableMapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from itertools import chain, starmap
from typing import Any, NamedTuple

from django.db import Error as DatabaseError
from django.db import connection
from django.http.cookie import parse_cookie
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from trivia import languages
from trivia.live import big_screen, remote
from trivia.live.phones import Phones
from trivia.live.screens import Parts, Screens, host_pass, remote_pass
from trivia.rules.rooms import Phase
from trivia.services.rooms import changes, watching
from trivia.services.rooms.players import seating

logger = logging.getLogger(__name__)

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Message, Receive, Send], Awaitable[None]]

PATH = re.compile(r"/rooms/([\w-]{22})/stream", re.ASCII)
POLL_SECONDS = 0.1
# A page falls back to polling if it receives nothing for a little over twice this long.
PING_SECONDS = 4
RETRY_SECONDS = 1
# A refused page polls instead. A lost connection counts until the system gives it up.
MAX_STREAMS_OF_SEAT = 10
HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store, no-transform"),
    (b"x-accel-buffering", b"no"),
]


class Event(NamedTuple):
    body: bytes
    is_last: bool = False


PING = Event(b"data: null\n\n")
# This event closes a stream. The page then polls, and opens a new stream later.
CLOSE_STREAM = Event(b"", is_last=True)


@dataclass(eq=False)
class Listener:
    key: str
    # `device` is None for the host's screens.
    device: str | None
    is_remote: bool = False
    # The poller remembers what it last saw and sent, so that it sends only changes.
    team_id: int | None = None
    is_host_seat: bool = False
    last_revision: int = 0
    last_version: object = None
    last_parts: object = None
    # Only the latest message is kept, so a slow phone holds no backlog.
    pending: Event | None = None
    is_done: bool = False
    wakeup: asyncio.Event = field(default_factory=asyncio.Event)

    def finish(self) -> None:
        self.is_done = True
        self.wakeup.set()


class Hub:
    def __init__(self) -> None:
        self.listeners: set[Listener] = set()
        self.is_closing = False
        self._poller: asyncio.Task[None] | None = None
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="rooms")
        self._streams: Counter[tuple[str, str | None]] = Counter()
        self._changed = asyncio.Event()
        changes.changed.connect(self._wake)

    def has_room_for(self, listener: Listener) -> bool:
        return self._streams[listener.key, listener.device] < MAX_STREAMS_OF_SEAT

    def add(self, listener: Listener) -> None:
        self.listeners.add(listener)
        self._streams[listener.key, listener.device] += 1
        if self.is_closing:
            listener.finish()
        if self._poller is None or self._poller.done():
            self._poller = asyncio.create_task(self._poll())

    def remove(self, listener: Listener) -> None:
        self.listeners.remove(listener)
        seat = (listener.key, listener.device)
        self._streams[seat] -= 1
        if not self._streams[seat]:
            del self._streams[seat]

    def _wake(self, **_signal: object) -> None:
        """This is called on the thread that changed a room."""
        if self._poller and not self._poller.done():
            with suppress(RuntimeError):  # The event loop has closed.
                self._poller.get_loop().call_soon_threadsafe(self._changed.set)

    def close(self) -> None:
        """End every stream, because open streams would hold up a shutdown."""
        self.is_closing = True
        for listener in self.listeners:
            listener.finish()

    async def _poll(self) -> None:
        loop = asyncio.get_running_loop()
        next_ping, last_look = loop.time() + PING_SECONDS, timezone.now()
        while self.listeners:
            started = loop.time()
            listeners, now = list(self.listeners), timezone.now()
            self._changed.clear()
            try:
                events = await loop.run_in_executor(
                    self._thread, _collect_events, listeners, now, last_look
                )
            except Exception as error:  # noqa: BLE001 - streams must outlive a database's outage
                logger.warning("The rooms could not be read: %r", error)
                # The failed poll may have marked events as sent, so everything is sent again.
                for listener in listeners:
                    listener.last_version = listener.last_parts = None
                await loop.run_in_executor(self._thread, _close_database)
                await asyncio.sleep(RETRY_SECONDS)
                continue
            last_look = now
            if started > next_ping:
                next_ping = started + PING_SECONDS
                events = {each: each.pending or PING for each in self.listeners} | events
            for listener, message in events.items():
                listener.pending = message
                listener.wakeup.set()
            rest = max(POLL_SECONDS - (loop.time() - started), POLL_SECONDS / 2)
            timer = loop.call_later(rest, self._changed.set)
            await self._changed.wait()
            timer.cancel()


def _close_database() -> None:
    with suppress(DatabaseError):
        connection.close()


def _collect_events(
    listeners: list[Listener], now: datetime, last_look: datetime
) -> dict[Listener, Event]:
    by_room = defaultdict(list)
    for listener in listeners:
        by_room[listener.key].append(listener)
    events: dict[Listener, Event] = {}
    for key, state in watching.states_of(by_room, now, last_look).items():
        if state is None:
            events |= dict.fromkeys(by_room[key], _event({"parts": None}))
            continue
        try:
            with languages.using(state.snapshot.room.language):
                events |= _room_events(Screens(state, now), by_room[key])
        except DatabaseError:
            raise
        except Exception:
            logger.exception("Room %d could not be shown.", state.snapshot.room.pk)
            # Only this room's streams close, so that other rooms keep working.
            events |= dict.fromkeys(by_room[key], CLOSE_STREAM)
    return events


def _room_events(screens: Screens, listeners: list[Listener]) -> dict[Listener, Event]:
    hosts = [each for each in listeners if each.device is None]
    phones = [each for each in listeners if each.device is not None]
    encode = _encoder(screens)
    events = {}
    for listener, parts in chain(_host_news(screens, hosts), _phone_news(screens, phones)):
        if parts is None or parts != listener.last_parts:
            listener.last_parts = parts
            events[listener] = encode(parts) if parts else _event(screens.message(None))
    return events


def _host_news(screens: Screens, listeners: list[Listener]) -> Iterator[tuple[Listener, Parts]]:
    # Only the host's screens follow the seats and the answers as they come in.
    version = (screens.room.version, screens.revision, screens.seated, screens.answered)
    for listener in listeners:
        if listener.last_version != version:
            listener.last_version = version
            yield listener, (remote if listener.is_remote else big_screen).parts(screens)


def _phone_news(
    screens: Screens, listeners: list[Listener]
) -> Iterator[tuple[Listener, Parts | None]]:
    version, revision, stale = screens.room.version, screens.revision, {}
    # In the lobby, a party's host sees the players arrive.
    for_host = (version, revision, screens.seated) if screens.phase == Phase.LOBBY else version
    for each in listeners:
        seen = for_host if each.is_host_seat else version
        if each.last_version != seen or (
            each.last_revision != revision and _has_team_changed(screens, each)
        ):
            stale[each] = str(each.device)
        each.last_version, each.last_revision = seen, revision
    if stale:
        phones = Phones(screens, list(stale.values()))
        for listener, device in stale.items():
            listener.team_id, listener.is_host_seat = phones.team_id(device), phones.is_host(device)
            yield listener, phones.parts(device)


def _has_team_changed(screens: Screens, listener: Listener) -> bool:
    if not screens.room.has_teams:
        return False
    team = screens.teams.get(listener.team_id)
    if team and team.revision > listener.last_revision:
        # The page may have shown a poll's reply since, so even the same parts are sent again.
        listener.last_parts = None
        return True
    return team is None  # A phone with no team shows the list of teams.


def _encoder(screens: Screens) -> Callable[[Parts], Event]:
    """Like `_event`, but a part that many screens share is encoded once."""
    head, _null, tail = json.dumps(screens.message(None)).rpartition("null")

    @cache
    def member(name: str, html: str) -> str:
        return f'"{name}": {json.dumps(html)}'

    def encode(parts: Parts) -> Event:
        members = ", ".join(starmap(member, parts.items()))
        return Event(f"data: {head}{{{members}}}{tail}\n\n".encode())

    return encode


def _event(message: dict[str, Any]) -> Event:
    """Encode a message. One with no parts means the listener has no seat, and ends the stream."""
    return Event(f"data: {json.dumps(message)}\n\n".encode(), is_last=message["parts"] is None)


hub = Hub()


def with_streams(site: Application) -> Application:
    """Wrap `site` in an ASGI application that also serves the rooms' streams."""

    async def application(scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and (match := PATH.fullmatch(scope["path"])):
            await _stream(_listener(match[1], scope), receive, send)
        else:
            await site(scope, receive, send)

    return application


def _listener(key: str, scope: Message) -> Listener:
    if constant_time_compare(scope["query_string"], f"host={host_pass(key)}"):
        return Listener(key, device=None)
    if constant_time_compare(scope["query_string"], f"remote={remote_pass(key)}"):
        return Listener(key, device=None, is_remote=True)
    cookies = b"; ".join(value for name, value in scope["headers"] if name == b"cookie")
    cookie = parse_cookie(cookies.decode("latin-1")).get(seating.COOKIE, "")
    return Listener(key, seating.device_of(cookie))


async def _stream(listener: Listener, receive: Receive, send: Send) -> None:
    async def wait_for_disconnect() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        listener.finish()

    if not hub.has_room_for(listener):
        await _refuse(send)
        return
    disconnect_task = asyncio.create_task(wait_for_disconnect())
    hub.add(listener)
    try:
        await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
        while not listener.is_done:
            await listener.wakeup.wait()
            listener.wakeup.clear()
            if event := listener.pending:
                listener.pending = None
                await send({"type": "http.response.body", "body": event.body, "more_body": True})
                listener.is_done |= event.is_last
        await send({"type": "http.response.body", "body": b""})
    finally:
        hub.remove(listener)
        disconnect_task.cancel()


async def _refuse(send: Send) -> None:
    text = f"One seat can have {MAX_STREAMS_OF_SEAT} streams open. Close another tab."
    headers = [(b"content-type", b"text/plain; charset=utf-8"), (b"retry-after", b"15")]
    await send({"type": "http.response.start", "status": 429, "headers": headers})
    await send({"type": "http.response.body", "body": text.encode()})
