"""What the streams of a pub quiz carry, and to whom, on a real `serve`."""

import re
from types import SimpleNamespace

import pytest

from tests.live.viewers import Viewer, until
from tests.support.serving import serve
from tests.views.rooms.playing import add_host
from tests.views.sittings import kinds

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def site():
    with serve(None, "--no-tasks", prepared=True) as site:
        add_host(site, kinds.TYPED, {})
        yield site


@pytest.fixture
def pub(site, stack):
    """Ann and Al are the Owls, and Bo is the Bats. The first question is open."""
    host = Viewer(site, stack).host(seconds=240, format="pub")
    ann, al, bo = (Viewer(site, stack).join(host, name) for name in ("Ann", "Al", "Bo"))
    ann.post("seat/", team_name="Owls")
    al.post("seat/", team=re.search(r'name="team" value="(\d+)"', parts_of(al)["forms"])[1])
    bo.post("seat/", team_name="Bats")
    press(host, "next", "next")
    return SimpleNamespace(host=host, ann=ann, al=al, bo=bo)


def look(viewer):
    return viewer.client.get(viewer.page.url, headers={"Accept": "application/json"}).json()


def parts_of(viewer):
    return look(viewer)["parts"]


def press(host, *buttons):
    for button in buttons:
        assert "message" not in host.post("", button=button, step=look(host)["step"]).json()


def remote_stream_url(host):
    page = host.client.get(f"{host.page.url}remote/")
    return re.search(r'data-stream="([^"]+)"', page.text)[1]


def test_an_answer_goes_to_its_own_teams_phones_and_to_no_others(pub):
    ann, al, bo = streams = [each.listen() for each in (pub.ann, pub.al, pub.bo)]
    assert all("No answer yet" in str(next(each)) for each in streams)
    pub.ann.post(round=1, text="Manet")
    assert "Manet" in str(next(ann))
    assert "Manet" in str(next(al))
    pub.bo.post(round=1, text="Degas")
    assert "Degas" in str(next(bo))
    press(pub.host, "next")
    assert all("fact 2" in str(next(each)) for each in streams)


def test_no_stream_has_another_teams_answer_or_a_verdict_before_the_reveal(pub):
    remote = pub.host.listen(remote_stream_url(pub.host))
    streams = {"screen": pub.host.listen(), "owls": pub.al.listen(), "bats": pub.bo.listen()}
    pub.ann.post(round=1, text="Secret guess")
    pub.bo.post(round=1, text="Other hunch")
    early = {"screen": until(streams["screen"], "<b>2</b> of 2")}
    early["owls"] = until(streams["owls"], "Secret guess")
    early["bats"] = until(streams["bats"], "Other hunch")
    press(pub.host, "next", "close")
    marking = until(remote, "Secret guess")[-1]
    assert "Claude Monet" in marking
    for mark in re.findall(r'value="(1 \w+ yes)"', marking):
        pub.host.post("remote/", mark=mark)
    until(remote, "Accepted")
    # Marks change nothing on the other screens, so one more step shows that all has been sent.
    press(pub.host, "reopen")
    version = f"'version': {look(pub.host)['version']},"
    seen = {name: "".join(early[name] + until(each, version)) for name, each in streams.items()}

    assert "Secret" not in seen["screen"] + seen["bats"]
    assert "hunch" not in seen["screen"] + seen["owls"]
    assert not re.search("Monet|That is why|Correct|Accepted|is-answer", "".join(seen.values()))
    press(pub.host, "close", "next")
    assert "Correct!" in until(streams["owls"], "Claude Monet")[-1]


def test_only_the_remotes_own_pass_opens_its_stream(pub):
    assert "Claude Monet" in str(next(pub.ann.listen(remote_stream_url(pub.host))))
    borrowed = pub.host.stream_url.replace("?host=", "?remote=")
    assert [each["parts"] for each in pub.host.listen(borrowed)] == [None]
    assert "Monet" not in str(next(pub.ann.listen(borrowed)))
    assert "Monet" not in str(next(pub.host.listen()))


def test_a_batched_answer_can_be_changed_until_the_section_closes(pub):
    for phone, text in [(pub.ann, "Manet"), (pub.al, "Degas"), (pub.ann, "Monet")]:
        reply = phone.post(round=1, text=text, echo="yes")
        # Only the ordinary view's replies pass through the middleware that adds this header.
        assert "x-frame-options" not in reply.headers
        assert text in reply.json()["given"]
        assert text in parts_of(pub.al)["forms"]
    press(pub.host, "next", "close")
    late = pub.al.post(round=1, text="Renoir")
    assert "x-frame-options" in late.headers
    assert late.json()["message"] == "Too late: that section has closed."
    assert "Monet" in late.json()["parts"]["forms"]
