"""POST /game/join and POST /game/score, for game front ends that keep their own state."""

import json
from collections.abc import Callable
from datetime import datetime
from typing import Annotated, Any, ClassVar, NotRequired

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.utils.crypto import constant_time_compare
from django.views import View
from pydantic import AfterValidator, Field, TypeAdapter, ValidationError
from typing_extensions import TypedDict

from trivia.api import bodies
from trivia.arrival import arrival_time
from trivia.rules.errors import BadInput, NotFound
from trivia.rules.price import START_POINTS
from trivia.services.accounts import tokens
from trivia.services.price import protocol

_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def _text_or_number(value: object) -> object:
    if type(value) not in {str, int} or value == "":
        raise ValueError("must be a text or a whole number")
    return value


Name = Annotated[Any, AfterValidator(_text_or_number)]
Count = Annotated[int, Field(strict=True, ge=0, le=2**53)]


class Identified(TypedDict):
    id: Name


class Totals(TypedDict):
    score: Count
    right: Count
    wrong: Count
    award: NotRequired[Count]


class CurrentRound(TypedDict):
    id: Count
    version: Name
    pointsAvailable: Annotated[int, Field(strict=True, ge=1, le=START_POINTS)]
    guess: list[Any]
    choices: list[Any]


class Join(TypedDict):
    game: Identified
    player: Identified


class Score(Join):
    score: Totals
    currentRound: CurrentRound


class ProtocolView(View):
    shape: ClassVar[TypeAdapter[Any]]
    service: ClassVar[Callable[[protocol.Json, datetime], protocol.Json]]

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        response = super().dispatch(request, *args, **kwargs)
        # No cookie is read, so a front end on any other site may call it.
        response["Access-Control-Allow-Origin"] = "*"
        return response

    def options(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        response = super().options(request)
        response["Access-Control-Allow-Headers"] = "Authorization, Content-Type"
        return response

    def post(self, request: HttpRequest) -> HttpResponse:
        if not _has_token(request):
            message = {"message": "Authorization: a valid bearer token is needed."}
            return JsonResponse(message, status=401, headers={"WWW-Authenticate": "Bearer"})
        try:
            # The body is passed on as it came, since unknown fields are echoed back.
            body = bodies.parse_object(request.read(bodies.MAX_BYTES + 1))
            self.shape.validate_python(body)
            reply = type(self).service(body, arrival_time(request))
            return HttpResponse(_encode(reply), content_type="application/json")
        except ValidationError as error:
            first = error.errors()[0]
            field = ".".join(map(str, first["loc"]))
            return JsonResponse({"message": f"{field}: {first['msg']}."}, status=400)
        except BadInput as refusal:
            return JsonResponse({"message": str(refusal)}, status=400)
        except NotFound as refusal:
            return JsonResponse({"message": str(refusal)}, status=503)


def _has_token(request: HttpRequest) -> bool:
    if not settings.TRIVIA_PRICE_TOKEN:
        return settings.TRIVIA_ACCESS == "open"
    token = tokens.bearer_in(request.headers.get("Authorization", ""))
    return token is not None and constant_time_compare(token, settings.TRIVIA_PRICE_TOKEN)


class JoinView(ProtocolView):
    shape = TypeAdapter(Join)
    service = protocol.join


class ScoreView(ProtocolView):
    shape = TypeAdapter(Score)
    service = protocol.score


VIEWS = {"/game/join": JoinView.as_view(), "/game/score": ScoreView.as_view()}
