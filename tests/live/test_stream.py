"""The live rooms' event stream, from a real `serve`."""

import pytest

from tests.live.viewers import Viewer, until
from tests.support.serving import serve
from tests.views.rooms.playing import add_host
from trivia.live.stream import MAX_STREAMS_OF_SEAT

pytestmark = pytest.mark.slow


def test_the_stream_gives_nothing_away_before_the_close(site, stack):
    host = Viewer(site, stack).host(seconds=240)
    ann, bob = (Viewer(site, stack).join(host, name) for name in ("Ann", "Bob"))
    screen, phone = host.listen(), ann.listen()
    host.start()
    ann.answer("Right")
    cy = Viewer(site, stack).join(host, "Cy")
    early = until(screen, "<b>1</b> of 3 answered") + until(phone, "fact 1")
    early += until(ann.listen(), "is-picked")
    for secret in ("That is why", "is-answer", "Correct", "+", "in total", "fact 2"):
        assert secret not in "".join(early)
    bob.answer("Wrong")
    cy.answer("Wrong")
    assert "Correct!" in until(phone, "That is why 1.")[-1]
    assert "Top five" in until(screen, "That is why 1.")[-1]


def test_only_the_seated_may_listen_and_only_the_host_gets_the_big_screen(site, stack):
    host = Viewer(site, stack).host(seconds=240)
    ann = Viewer(site, stack).join(host, "Ann")
    assert [each["parts"] for each in Viewer(site, stack).listen(ann.stream_url)] == [None]
    assert "controls" not in next(ann.listen(f"{ann.stream_url}?host=wrong"))["parts"]
    assert "controls" in next(host.listen())["parts"]


def test_the_stream_is_in_the_hosts_language(site, stack):
    host, ann = Viewer(site, stack), Viewer(site, stack)
    host.client.headers["Accept-Language"], ann.client.headers["Accept-Language"] = "de", "fr"
    phone = ann.join(host.host(seconds=240), "Ann").listen()
    host.start()
    assert "Frage 1 von" in until(phone, "fact 1")[-1]


def test_a_question_closes_with_no_host_and_no_request(site, stack):
    host = Viewer(site, stack).host(seconds=5)
    phone = Viewer(site, stack).join(host, "Ann").listen()
    host.start()
    assert "No answer" in until(phone, "That is why 1.")[-1]


def test_open_streams_do_not_hold_up_a_stop(stack):
    with serve(None, "--no-tasks", prepared=True) as site:
        add_host(site)
        screen = Viewer(site, stack).host(seconds=5).listen()
        next(screen)
        site.stop()
        # A stream that was cut off when the grace ran out would raise instead of ending.
        assert list(screen) == []
        assert site.process.returncode == 0
        assert "Traceback" not in site.output


def test_a_seat_has_a_limited_number_of_streams(site, stack):
    host = Viewer(site, stack).host(seconds=240)
    ann, bob = (Viewer(site, stack).join(host, name) for name in ("Ann", "Bob"))
    streams = [ann.listen() for _ in range(MAX_STREAMS_OF_SEAT)]
    refusal = ann.client.get(ann.stream_url)
    assert (refusal.status_code, "10 streams" in refusal.text) == (429, True)
    assert all(next(each)["parts"] for each in [*streams, bob.listen()])
