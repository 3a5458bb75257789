from collections.abc import Container, Sequence
from itertools import takewhile


def shared_places(values: Sequence[int], *, ahead: int = 0, first_place: int = 1) -> list[int]:
    """Places for values sorted best first, where ties share one: 30, 30, 10 rank 1, 1, 3.

    For a later page of a list, `ahead` rows come before it and its top row has `first_place`.
    """
    places: list[int] = []
    for position, value in enumerate(values):
        if position == 0:
            places.append(first_place)
        else:
            places.append(places[-1] if value == values[position - 1] else ahead + position + 1)
    return places


def streak(right_rounds: Container[int], scored_rounds: Sequence[int]) -> int:
    """How many of the latest scored rounds in a row were answered correctly."""
    return len(list(takewhile(right_rounds.__contains__, reversed(scored_rounds))))
