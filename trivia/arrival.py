from datetime import UTC, datetime

from django.http import HttpRequest
from django.utils import timezone


def arrival_time(request: HttpRequest) -> datetime:
    """Return when the request reached the server, so that waiting for a thread costs no points."""
    stamp = request.META.get("asgi.scope", {}).get("trivia.arrived_at")
    return datetime.fromtimestamp(stamp, UTC) if stamp else timezone.now()
