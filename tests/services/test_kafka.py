"""Publishing, over the wire: a real `serve`, librdkafka's mock broker and a real consumer."""

import json
import re
import subprocess
import sys
from contextlib import closing, contextmanager

import httpx
import pytest

from benchmarks.harness.broker import mock_broker
from tests.support.serving import MANAGE, PATIENCE_SECONDS, environment, serve, submit, wait_for
from trivia.services.price import kafka

pytestmark = pytest.mark.slow

BUFFER = 20
OTTER = {
    "id": "p-17",
    "username": "Quiet Otter",
    "avatar": {"body": 2, "color": 4},
    "creationServer": "SFO",
    "gameServer": "SFO",
}
FIRST_GUESS = {"guess": [1, ".", "", ""], "choices": [9, "guess", 0, 5, 0, 1]}
LAST_GUESS = {"guess": [1, ".", 0, 0], "choices": [9, "correct", "correct", 5, "guess", 1]}


def guess(client, player, *, right=0, wrong=0, points=100, move=FIRST_GUESS):
    body = {
        "game": {"id": "spring-fair"},
        "player": player,
        "score": {"score": 0, "right": right, "wrong": wrong, "award": 0},
        "currentRound": {"id": 0, "version": "1", "pointsAvailable": points, **move},
    }
    return client.post("/game/score", content=json.dumps(body))


def read(broker, count):
    """Everything in the topic, once that is `count` messages, as (key, value)."""
    messages = []
    with closing(broker.consumer()) as consumer:
        consumer.assign(broker.partitions())
        while len(messages) < count:
            message = consumer.poll(PATIENCE_SECONDS)
            assert message is not None, f"Only {len(messages)} of {count} messages came."
            messages.append((message.key().decode(), json.loads(message.value())))
    assert broker.count() == count
    return messages


def drop_counts(log):
    return [int(count) for count in re.findall(r"dropped by this process: (\d+)", log)]


@contextmanager
def publishing_site(broker, **variables):
    with (
        serve(prepared=True, KAFKA_BOOTSTRAP_SERVERS=broker.address, **variables) as site,
        httpx.Client(base_url=site.url, follow_redirects=True, timeout=PATIENCE_SECONDS) as client,
    ):
        yield site, client


@pytest.fixture
def broker():
    with mock_broker() as broker:
        yield broker


def test_a_consumer_reads_each_judged_guess_of_the_protocol_and_the_browser():
    variables = {"TRIVIA_SERVER_NAME": "NYC", "TRIVIA_KAFKA_TOPIC": "fair"}
    with mock_broker("fair") as broker, publishing_site(broker, **variables) as (site, client):
        # Joining, an old version and a malformed guess are not judged.
        client.post("/game/join", json={"game": {"id": "g"}, "player": OTTER}).raise_for_status()
        guess(client, OTTER, move=FIRST_GUESS | {"version": "0"}).raise_for_status()
        assert guess(client, OTTER, points=101).status_code == 400

        guess(client, OTTER, right=2, wrong=1, points=95, move=LAST_GUESS).raise_for_status()
        guess(client, {"id": "odd\ud800é"}).raise_for_status()
        page = submit(client, client.get("/price/"), "/price/")
        for _ in range(2):  # Sent twice, it counts once.
            after = submit(client, page, f"{page.url.path}guess/", move=0, tile=0, slot=0)
        messages = dict(read(broker, 3))
        assert "Kafka" not in site.output

    totals = {"score": 95, "right": 3, "wrong": 1}
    assert messages.pop("p-17") == {
        "player": {"gameId": "spring-fair", **OTTER, **totals, "scoringServer": "NYC"}
    }
    unsent = {"username": None, "avatar": None}
    unsent |= dict.fromkeys(("creationServer", "gameServer", "scoringServer"), "NYC")
    totals = {"score": 0, "right": 1, "wrong": 0}
    assert messages.pop("odd\\ud800é") == {
        "player": {"gameId": "spring-fair", "id": "odd\ud800é", **totals, **unsent}
    }
    [(key, message)] = messages.items()
    right, wrong = map(int, re.search(r"(\d) right, (\d) wrong", after.text).groups())
    assert right + wrong == 1
    assert message["player"].pop("gameId")
    named = {"id": key, "username": "Guest"}
    assert message == {"player": {**unsent, **named, "score": 0, "right": right, "wrong": wrong}}


def test_guesses_outlive_the_broker_and_what_waited_is_sent_in_order_when_it_returns(broker):
    variables = {"KAFKA_QUEUE_BUFFERING_MAX_MESSAGES": str(BUFFER)}
    with publishing_site(broker, **variables, KAFKA_RECONNECT_BACKOFF_MAX_MS="200") as (
        site,
        client,
    ):
        guess(client, OTTER).raise_for_status()
        read(broker, 1)
        broker.stop()
        wait_for(lambda: "Cannot publish to Kafka" in site.output, "the warning")
        for right in range(1, 101):
            assert guess(client, OTTER, right=right).json()["score"]["right"] == right + 1
        broker.start()
        read(broker, 1 + BUFFER)
        # Its place in the buffer is free only once a message is acknowledged.
        extra = 0
        while broker.count() == 1 + BUFFER:
            guess(client, OTTER, right=500).raise_for_status()
            extra += 1
        site.stop()
        delivered = broker.count()
        rights = [message["player"]["right"] for _, message in read(broker, delivered)]
        assert rights == [*range(1, BUFFER + 2), *[501] * (delivered - BUFFER - 1)]
        assert drop_counts(site.output) == [1, 101 + extra - delivered]
        assert site.output.count("Cannot publish to Kafka") == 1


def test_sigterm_sends_what_waits(broker):
    with publishing_site(broker, KAFKA_LINGER_MS="600000") as (site, client):
        for right in range(3):
            guess(client, OTTER, right=right).raise_for_status()
        assert broker.count() == 0
        site.stop()
        assert site.process.returncode == 0
        assert [message["player"]["right"] for _, message in read(broker, 3)] == [1, 2, 3]


@pytest.mark.parametrize("is_up", [True, False])
def test_a_process_that_exits_sends_what_waits_or_counts_it(broker, tmp_path, is_up):
    if not is_up:
        broker.stop()
    code = "from trivia.services.price import kafka; kafka.publish('a', {'n': 1})"
    ended = subprocess.run(
        [*MANAGE, "shell", "--no-imports", "-c", code],
        env=environment(tmp_path, KAFKA_BOOTSTRAP_SERVERS=broker.address, KAFKA_LINGER_MS="600000"),
        capture_output=True,
        text=True,
        timeout=PATIENCE_SECONDS,
        check=True,
    )
    assert drop_counts(ended.stderr) == ([] if is_up else [1])
    if is_up:
        assert read(broker, 1) == [("a", {"n": 1})]


def test_a_message_that_cannot_be_sent_is_counted_and_holds_up_no_other(broker, settings, caplog):
    settings.TRIVIA_KAFKA = {"bootstrap.servers": broker.address, "message.max.bytes": "1000"}
    for value in (float("nan"), object(), "long" * 1000, "fine"):
        kafka.publish("a", {"value": value})
    kafka.flush()
    assert read(broker, 1) == [("a", {"value": "fine"})]
    assert drop_counts(caplog.text)[-1] == 3


def test_with_kafka_off_the_extra_is_not_needed(monkeypatch, caplog):
    monkeypatch.setitem(sys.modules, "confluent_kafka", None)
    kafka.publish("a", {})
    kafka.flush()
    assert not caplog.records
