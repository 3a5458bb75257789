"""The credit that goes with a question."""

from pydantic import BaseModel

from trivia.rules.bank import sources
from trivia.rules.questions import Card


class Source(BaseModel):
    text: str
    licence_url: str | None


def source_of(card: Card, *, is_revealed: bool) -> Source | None:
    source = sources.shown(card, is_revealed)
    return Source(text=source.text, licence_url=source.licence_url) if source else None
