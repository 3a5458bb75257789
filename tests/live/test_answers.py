"""Answers that a phone's script sends to a real `serve`, which stores them in batches."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.live.viewers import Viewer, until

pytestmark = pytest.mark.slow


def seated(site, stack, count):
    host = Viewer(site, stack).host(seconds=240)
    phones = [Viewer(site, stack).join(host, f"Player {at}") for at in range(count)]
    host.start()
    return host, phones


def test_each_seats_first_answer_stands_when_many_come_at_once(site, stack):
    host, (idle, *phones) = seated(site, stack, 13)
    sent = [(phone, choice) for phone in phones for choice in (0, 1)]
    with ThreadPoolExecutor(len(sent)) as pool:
        replies = list(pool.map(lambda each: each[0].post(round=1, choice=each[1]), sent))
    assert sorted(reply.status_code for reply in replies) == [204] * 12 + [409] * 12
    for (phone, choice), reply in zip(sent, replies, strict=True):
        picked = re.search(r'is-picked[^>]*value="(\d)"', phone.client.get(phone.page.url).text)[1]
        assert (picked == str(choice)) == (reply.status_code == 204)
    assert "<b>12</b> of 13" in host.client.get(host.page.url).text
    assert "is-picked" not in idle.client.get(idle.page.url).text


@pytest.mark.parametrize(
    ("fault", "status"),
    [
        ({"csrfmiddlewaretoken": "x" * 64}, 403),
        ({"headers": {"Origin": "http://other.test"}}, 403),
        ({"headers": {"Host": "other.test"}}, 400),
        ({"round": "one"}, 409),
        ({"round": 10**30}, 409),
        ({"round": 2}, 409),
        ({"choice": 7}, 409),
    ],
)
def test_a_bad_answer_is_refused_as_the_view_refuses_it(site, stack, fault, status):
    _host, (ann,) = seated(site, stack, 1)
    phone = ann.listen()
    assert ann.post(**{"round": 1, "choice": 0} | fault).status_code == status
    reply = ann.post(round=1, choice=1, echo="yes")
    assert "You answered:" in reply.json()["given"]
    assert "No answer" not in until(phone, "That is why 1.")[-1]


def test_answers_that_come_together_are_each_read_in_their_rooms_language(site, stack):
    phones = []
    for language in ("de", "en"):
        host = Viewer(site, stack)
        host.client.headers["Accept-Language"] = language
        host.host(seconds=240)
        phones += [Viewer(site, stack).join(host, f"Player {at}") for at in range(4)]
        host.start()
    with ThreadPoolExecutor(len(phones)) as pool:
        replies = pool.map(lambda phone: phone.post(round=1, choice=0, echo="yes"), phones)
    labels = [re.search(">(.+?):", reply.json()["given"])[1] for reply in replies]
    assert labels == ["Deine Antwort"] * 4 + ["You answered"] * 4
