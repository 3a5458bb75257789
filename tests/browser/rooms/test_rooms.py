"""A host and three phones on a real `serve`, while all that can go wrong does."""

import asyncio
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.rooms.devices import (
    NAME,
    POSTGRES_ONLY,
    SQLITE_ONLY,
    Device,
    free_ports,
)
from tests.browser.rooms.proxy import buffering_proxy
from tests.browser.tab import CHROMIUM
from tests.support.serving import alive, own_stores, serve, wait_for
from tests.views.rooms.playing import add_host

COUNT_EVENTS = """window.events = 0;
window.EventSource = class extends EventSource {
  constructor(url) {
    super(url);
    this.addEventListener("message", () => window.events++);
  }
}"""


@pytest.fixture
def chromium(_chromium):
    shared, loop = _chromium
    asyncio._set_running_loop(loop)
    own = shared.browser_type.launch(
        executable_path=CHROMIUM,
        args=["--no-proxy-server", f"--host-resolver-rules=MAP {NAME} 127.0.0.1"],
    )
    yield own
    own.close()
    asyncio._set_running_loop(None)


@pytest.fixture
def stack(chromium):
    with ExitStack() as stack:
        yield stack


@pytest.mark.parametrize(
    "way",
    [
        pytest.param("stream", marks=SQLITE_ONLY),
        pytest.param("blocked", marks=SQLITE_ONLY),
        pytest.param("two-processes", marks=POSTGRES_ONLY),
    ],
)
def test_nothing_loses_the_game(chromium, stack, tmp_path, way):  # noqa: C901 - one story
    variables = stack.enter_context(own_stores()) | {"TRIVIA_SITE_URL": f"http://{NAME}"}

    def start_server(port):
        options = (tmp_path, f"--port={port}", "--no-tasks")
        return stack.enter_context(serve(*options, prepared=True, **variables))

    def open_device(port, **options):
        device = Device(chromium, f"http://{NAME}:{port}", **options)
        stack.callback(device.close)
        if way == "blocked":
            device.context.route("**/stream*", lambda route: route.abort())
        return device

    def join(nickname):
        phone = open_device(ports[-1], screen="phone")
        phone.visit("/join/")
        phone.fill(pin=pin, nickname=nickname)
        if nickname == "Ann":
            check_axe(phone)
        phone.press("Join")
        return phone

    def check_axe(*devices):
        for device in devices if way == "stream" else ():
            device.check()
            device.check_axe()

    ports = free_ports(2 if way == "two-processes" else 1)
    sites = [start_server(port) for port in ports]
    add_host(sites[0], {"section": "Facts"}, {}, {})

    host = open_device(ports[0], theme="dark")
    pin = host.open_room()
    assert not host.page.evaluate("isSecureContext")
    ann, bob = join("Ann"), join("<b>x</b>")
    host.sees("<b>x</b>")
    check_axe(host, ann)

    host.button("Start").dblclick(delay=100)
    ann.sees("Up next")
    check_axe(host, ann)

    # A phone reloads.
    host.tap("Next")
    ann.tap("Right 1")
    host.sees("1 of 2 answered")
    ann.page.reload()
    ann.sees("Answer sent")
    check_axe(host, bob)
    bob.tap("Right 1")
    ann.sees("Correct!")
    host.sees("That is why 1.")
    check_axe(host, ann)

    # One goes offline, one joins late, and the host's tab is shut.
    host.tap("Next")
    bob.sees("Question 2")
    host.page.close()
    bob.context.set_offline(True)
    bob.tap("Wrong 2")
    bob.sees("may not be in")
    cy = join("Cy")
    cy.tap("Right 2")
    ann.tap("Right 2")
    bob.context.set_offline(False)
    bob.tap("Wrong 2")
    bob.sees("1000 in total")
    host.reopen()
    host.visit("/host/")
    with host.navigating():
        host.page.get_by_role("link", name="Quiz night").click()

    # The server is killed in the middle of a question.
    host.tap("Next")
    ann.tap("Right 3")
    host.sees("1 of 3 answered")
    processes = [process for site in sites for process in site.processes()]
    for process in processes:
        process.kill()
    wait_for(lambda: not alive(processes), "the server's end")
    cy.sees("No connection")
    for port in ports:
        start_server(port)
    bob.tap("Right 3")
    cy.tap("Wrong 3")
    host.sees("That is why 3.")

    host.tap("Next")
    for row in ("1 Ann 3000", "2 <b>x</b> 2000", "3 Cy 1000"):
        host.sees(row)
    for place, phone in enumerate([ann, bob, cy], start=1):
        phone.sees("Game over")
        phone.sees(f"{4000 - 1000 * place} in total{place} place")
        expect(phone.page.locator("#trouble")).to_be_hidden()
    check_axe(host, ann)
    if way == "stream":
        host.visit(f"{urlsplit(host.page.url).path}players/")
        check_axe(host)
        host.follow("Ann")
        check_axe(host)
        host.visit("/host/")
        check_axe(host)


def test_a_phone_polls_for_as_long_as_a_proxy_buffers_its_stream(chromium, stack):
    site = stack.enter_context(serve(None, "--no-tasks", prepared=True))
    add_host(site)
    proxy = stack.enter_context(buffering_proxy(urlsplit(site.url).port))
    host, ann = Device(chromium, site.url), Device(chromium, f"http://127.0.0.1:{proxy.port}")
    stack.callback(host.close)
    stack.callback(ann.close)
    pin = host.open_room()

    # The phone's clock moves only when told to, so a poll that is left out shows.
    clock = ann.page.clock
    clock.install(time=0)
    clock.pause_at(3600)
    ann.page.add_init_script(COUNT_EVENTS)
    ann.visit("/join/")
    ann.fill(pin=pin, nickname="Ann")
    ann.press("Join")
    wait_for(lambda: proxy.holds("lobby"), "the stream")
    host.tap("Start")
    host.sees("fact 1")
    clock.run_for(2000)
    ann.sees("fact 1")

    # A full buffer lets old news through, which must not be taken for a working stream.
    wait_for(lambda: proxy.holds("fact 1"), "the question")
    proxy.flush()
    wait_for(lambda: ann.page.evaluate("events") >= 2, "the old news")
    ann.tap("Right 1")
    host.sees("That is why 1.")
    clock.run_for(1000)
    ann.sees("Correct!")
