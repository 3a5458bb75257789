"""What the players sent and were told, and how that compares with what is stored.

A move is named by its game and its slot, such as "answer 3". `stored.facts()` names each stored
move in the same way. A pub team's answer can be changed, so its slot may have several moves, each
with a value of its own.
"""

import time
from collections import Counter
from dataclasses import dataclass, replace
from math import inf

START = "start"


@dataclass
class Move:
    label: str  # Its row in the report.
    game: str | None  # A start learns its game's key from the reply.
    slot: str
    value: object
    sent_at: float
    # Its game's clock may have run out by then, and the site is right to drop it.
    expires_at: float = inf
    acknowledged_at: float = inf
    # The slot's next move, which takes this one's place once it is stored.
    replaced_by: "Move | None" = None

    @property
    def is_acknowledged(self):
        return self.acknowledged_at < self.expires_at

    def acknowledge(self, game=None):
        self.game, self.acknowledged_at = self.game or game, time.monotonic()

    def and_replacements(self):
        yield self
        if self.replaced_by:
            yield from self.replaced_by.and_replacements()

    def __str__(self):
        return f"{self.label} {self.game}, {self.slot} = {self.value!r}"


class Ledger:
    def __init__(self, moves=()):
        self.moves = list(moves)

    def open(self, label, game, slot, value=True, expires_at=inf):
        move = Move(label, game, slot, value, time.monotonic(), expires_at)
        self.moves.append(move)
        return move

    def change(self, label, game, slot, value):
        """Open a move that replaces whatever its slot holds."""
        earlier, move = self.sent(game, slot), self.open(label, game, slot, value)
        if earlier:
            earlier[-1].replaced_by = move
        return move

    def sent(self, game, slot):
        return [move for move in list(self.moves) if (move.game, move.slot) == (game, slot)]

    def sent_at(self, game, slot):
        return self.sent(game, slot)[-1].sent_at

    def acknowledged(self):
        return Counter(move.label for move in list(self.moves) if move.is_acknowledged)

    def match(self, facts):
        """The moves that are stored, and the facts that no move accounts for."""
        left = {(game, slot): value for game, slot, value in facts}
        stored = {}
        for move in sorted(self.moves, key=lambda move: move.game is None):
            game = move.game or next(
                (g for (g, slot), value in left.items() if (slot, value) == (START, move.value)),
                None,
            )
            if left.get((game, move.slot)) == move.value:
                del left[game, move.slot]
                stored[id(move)] = replace(move, game=game)
        return stored, left

    def violations(self, facts, began=inf, ended=inf):
        """Against data as of one moment between `began` and `ended`, or else as of now."""
        stored, unexplained = self.match(facts)
        # A stored move shows that the moment came after it was sent.
        moment = max([began, *(move.sent_at for move in stored.values())])
        lost = [
            move
            for move in self.moves
            if move.is_acknowledged
            and move.acknowledged_at < moment
            and not any(id(each) in stored for each in move.and_replacements())
        ]
        copies = Counter((game, slot) for game, slot, _value in facts)
        return [
            *(f"Lost: {move}" for move in lost),
            *(f"Counted twice: {at}" for at, times in copies.items() if times > 1),
            *(f"Counted twice or never sent: {at} = {v!r}" for at, v in unexplained.items()),
            *(f"Stored before it was sent: {m}" for m in stored.values() if m.sent_at > ended),
        ]

    def settled(self, facts):
        """A ledger to go on with, which holds the site to every move that it has stored."""
        stored, _ = self.match(facts)
        return Ledger(
            replace(move, acknowledged_at=move.sent_at, expires_at=inf, replaced_by=None)
            for move in stored.values()
        )
