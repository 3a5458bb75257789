from django.core.management import call_command

from tests.support.playing import play, start
from trivia.models import Score, Standing


def stored():
    standings = Standing.objects.order_by("user", "board")
    return [
        *standings.values("user", "board", "value", "figures"),
        *Score.objects.order_by("user").values(),
    ]


def test_it_works_totals_and_boards_out_again_from_the_games(owner, stranger, visitor, questions):
    play(owner, "R cR")
    play(owner, "ccR W")
    play(visitor, "R")
    start(stranger)
    before = stored()
    Score.objects.update(score=999)
    Score.objects.create(user=stranger.user, score=7, num_correct=1)
    Standing.objects.filter(board="rankings").delete()
    Standing.objects.update(user=stranger.user)

    call_command("rebuild_standings")

    assert stored() == before
