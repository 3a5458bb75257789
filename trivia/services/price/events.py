"""The Kafka message that is published for each judged guess."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings

from trivia.services.price import kafka


def publish_guess(game_id: object, player: Mapping[str, Any], totals: Mapping[str, int]) -> None:
    server = settings.TRIVIA_SERVER_NAME
    message = {
        "gameId": game_id,
        "id": player["id"],
        "username": player.get("username"),
        "score": totals["score"],
        "right": totals["right"],
        "wrong": totals["wrong"],
        "avatar": player.get("avatar"),
        "creationServer": player.get("creationServer") or server,
        "gameServer": player.get("gameServer") or server,
        "scoringServer": server,
    }
    kafka.publish(str(player["id"]), {"player": message})
