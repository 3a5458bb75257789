"""Replays the examples of docs/developers/price-protocol.md."""

import json
import re
from contextlib import closing

from django.test import Client

from benchmarks.harness.broker import mock_broker
from tests.support.serving import PATIENCE_SECONDS, ROOT
from trivia.services.price import kafka, products

PAGE = (ROOT / "docs" / "developers" / "price-protocol.md").read_text(encoding="utf-8")
EXCHANGES = re.findall(r"```http\nPOST (\S+)\n\n(.*?)```\n\n```json\n(.*?)```", PAGE, re.DOTALL)
MESSAGE = re.search(r"## Kafka.*?```json\n(.*?)```", PAGE, re.DOTALL)[1]


def as_shown(value, shown):
    """`value` without what the page leaves out: whole fields, and text after an ellipsis."""
    if isinstance(shown, dict):
        return {name: as_shown(value[name], part) for name, part in shown.items()}
    if isinstance(shown, str) and shown.endswith("…"):
        return value[: len(shown) - 1] + "…"
    return value


def test_every_example_gets_the_reply_shown_and_the_last_guess_publishes_the_message(db, settings):
    assert len(EXCHANGES) == PAGE.count("```http")
    products.load_starter()
    caller = Client(enforce_csrf_checks=True)
    with mock_broker() as broker, closing(broker.consumer()) as consumer:
        settings.TRIVIA_KAFKA = {"bootstrap.servers": broker.address}
        try:
            for path, body, text in EXCHANGES:
                reply, shown = caller.post(path, body, "application/json"), json.loads(text)
                assert reply.status_code == (400 if "message" in shown else 200)
                assert as_shown(reply.json(), shown) == shown
        finally:
            kafka.flush()
        consumer.assign(broker.partitions())
        last = consumer.consume(PAGE.count("```http\nPOST /game/score"), PATIENCE_SECONDS)[-1]
        assert json.loads(last.value()) == json.loads(MESSAGE)
