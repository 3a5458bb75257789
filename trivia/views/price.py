from typing import Any

from trivia.forms.games import IdempotentForm
from trivia.forms.price import GuessForm
from trivia.games import PRICE
from trivia.models import Game, PriceGame, User
from trivia.models.price import PriceRound
from trivia.services.price import play, products
from trivia.views import games


class StartView(games.StartView):
    game_type = PRICE
    form_class = IdempotentForm
    template_name = "price/start.html"

    def content_languages(self) -> set[str]:
        return products.languages_of_game()

    def start(self, player: User, **options: Any) -> Game:
        return play.start(player, self.now, **options)


class GameView(games.GameView):
    model = PriceGame
    template_name = "price/game.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        rounds = self.game.rounds()
        if self.game.game_over:
            kwargs["rounds"] = rounds
        else:
            kwargs |= _in_play(rounds[-1]) | {"number": len(rounds)}
            if len(rounds) > 1 and not rounds[-1].guesses:
                kwargs["solved"] = rounds[-2]
        return super().get_context_data(totals=play.totals_of(self.game), **kwargs)


def _in_play(round: PriceRound) -> dict[str, Any]:
    """Return only what the player may see, so that no template can reveal the price."""
    offer, board = round.offer, round.board
    misses = [(board.tiles[tile], slot) for tile, slot, is_right in round.guesses if not is_right]
    context = {
        "product": {"name": offer.name, "description": offer.description, "image": offer.image_url},
        "points": board.points,
        "tiles": [(digit, at in board.used_tiles) for at, digit in enumerate(board.tiles)],
        "slots": [
            (shown, sorted({digit for digit, missed in misses if missed == slot}))
            for slot, shown in enumerate(board.shown)
        ],
    }
    if round.guesses:
        tile, _, is_right = round.guesses[-1]
        context["last"] = {"digit": board.tiles[tile], "is_right": is_right}
    return context


class GuessView(games.MoveView):
    model = PriceGame
    form_class = GuessForm

    def move(self, **fields: Any) -> None:
        play.guess(self.owner, self.key, self.now, **fields)


class CancelView(games.CancelView):
    model = PriceGame
