"""Every total, beside the sum of its parts. Each check yields (what, stored, worked out)."""

from collections import Counter, defaultdict

from django.db import connection, transaction

from tests.faults import team_totals
from trivia import models
from trivia.rules import clues, rooms
from trivia.services import standings
from trivia.services.sittings.reports import results


def violations(*only):
    of_games = (_turns, _summaries, _hangman, _stop, _price, _statistics, _standings)
    checks = only or (*of_games, _reports, team_totals.checks, _file)
    return [
        f"{what}: {stored!r} is stored, but its parts give {expected!r}."
        for check in checks
        for what, stored, expected in check()
        if stored != expected
    ]


def _turns():
    for game in models.TriviaGame.objects.prefetch_related("turns"):
        turns = sorted(game.turns.all(), key=lambda turn: turn.round)
        played = [turn for turn in turns if turn.is_finished]
        yield f"Score of game {game.key}", game.score, sum(turn.points for turn in played)
        yield f"End of game {game.key}", game.game_over, len(played) == game.rounds
        due = range(1, min(len(played) + 1, game.rounds) + 1)
        yield f"Rounds of game {game.key}", [turn.round for turn in turns], list(due)
        for turn in played:
            worth = clues.points_for(turn.card.value, turn.clues_used)
            is_right = turn.given_answer == turn.card.correct
            yield f"Turn {turn.pk}", (turn.is_correct, turn.points), (is_right, worth * is_right)
    for game in models.TimedGame.objects.prefetch_related("turns"):
        played = [turn for turn in game.turns.all() if turn.is_finished]
        yield f"Score of game {game.key}", game.score, sum(turn.points for turn in played)
        is_over = len(played) == len(game.question_pool) or not all(t.is_correct for t in played)
        yield f"End of game {game.key}", game.game_over, is_over


def _figures(totals):
    names = ("score", "num_correct", "num_incorrect", "clues_used", "by_category")
    return totals and [getattr(totals, name) for name in names]


def _added_up(turns):
    by_category = defaultdict(lambda: [0, 0])
    for turn in turns:
        by_category[turn.card.category][0] += turn.is_correct
        by_category[turn.card.category][1] += 1
    correct = sum(turn.is_correct for turn in turns)
    points, used = sum(turn.points for turn in turns), sum(turn.clues_used for turn in turns)
    return [points, correct, len(turns) - correct, used, dict(by_category)] if turns else None


def _summaries():
    summaries = {summary.game_id: summary for summary in models.GameSummary.objects.all()}
    scores, by_player = models.Score.objects.in_bulk(), defaultdict(list)
    for game in models.TriviaGame.objects.prefetch_related("turns"):
        is_scored = game.game_over and game.kind in {"clues", "daily"}
        turns = list(game.turns.all()) if is_scored else []
        by_player[game.user_id] += turns
        yield f"Summary of game {game.key}", _figures(summaries.get(game.pk)), _added_up(turns)
    for user in models.User.objects.all():
        yield f"Score of {user}", _figures(scores.get(user.pk)), _added_up(by_player[user.pk])


def _hangman():
    outcomes = {s.game_id: (s.won, s.attempts_used) for s in models.HangmanScore.objects.all()}
    for game in models.HangmanGame.objects.all():
        gallows = game.gallows
        outcome = (gallows.is_won, gallows.attempts_used) if gallows.is_over else None
        yield (
            f"Hangman game {game.key}",
            (game.score, game.attempts_used, game.game_over, outcomes.get(game.pk)),
            (int(gallows.is_won), gallows.attempts_used, gallows.is_over, outcome),
        )


def _stop():
    by_player = defaultdict(list)
    for round in models.Round.objects.prefetch_related("submissions"):
        points = sum(field.points for field in round.submissions.all())
        yield f"Stop! round {round.key}", round.score, points
        if round.game_over:
            by_player[round.user_id].append(points)
    yield (
        "StopScore",
        {total.pk: (total.score, total.rounds) for total in models.StopScore.objects.all()},
        {user_id: (sum(points), len(points)) for user_id, points in by_player.items()},
    )


def _price():
    for game in models.PriceGame.objects.all():
        solved = [each.board.points for each in game.rounds() if each.board.is_solved]
        is_over = len(solved) == len(game.offers)
        yield f"Price game {game.key}", (game.score, game.game_over), (sum(solved), is_over)


def _reports():
    # A pub quiz's answers have a team and no seat, so `team_totals` checks its report.
    for sitting in models.Sitting.objects.exclude(room__format="pub"):
        cards = {each.round: each.card for each in sitting.question_list.questions.all()}
        expected = {}
        for seat in sitting.seats.all():
            if seat.game:
                played = seat.game.turns.filter(is_finished=True).order_by("round")
                given, points = [turn.given_answer for turn in played], seat.game.score
            else:
                counted = seat.answers.filter(round__lte=sitting.rounds_counted).order_by("round")
                given = [cards[answer.round].choices[answer.choice] for answer in counted]
                points = sum(answer.points for answer in counted)
                for answer in counted:
                    is_right = answer.choice == cards[answer.round].answer
                    is_due = answer.points in (_possible_points(sitting.room) if is_right else [0])
                    yield f"Points {answer.points} of answer {answer.pk} are due", is_due, True
            expected[seat.nickname] = (points, given)
        reported = {
            player.nickname: (player.points, [answer.text for answer in player.answers if answer])
            for player in results.of(sitting).players
        }
        yield f"Report {sitting.key}", reported, expected
    seatless = models.Game.objects.filter(kind="assignment", seat=None)
    yield "Games missing from reports", seatless.count(), 0


def _possible_points(room):
    """A right answer at the last moment earns half."""
    return range(rooms.FULL_POINTS // (2 if room.seconds else 1), rooms.FULL_POINTS + 1)


def _statistics():
    folded = models.Turn.objects.filter(is_in_statistics=True).exclude(question=None)
    asked = Counter(folded.values_list("question", flat=True))
    counted = dict(models.QuestionStats.objects.values_list("question", "times_asked"))
    for question in asked.keys() | counted.keys():
        yield f"Statistics of question {question}", counted.get(question, 0), asked[question]


def _standings():
    def rows():
        return {(s.board, s.name_key): (s.value, s.figures) for s in models.Standing.objects.all()}

    stored = rows()
    with transaction.atomic():
        for user in models.User.objects.all():
            standings.rebuild(user)
        rebuilt = rows()
        transaction.set_rollback(True)
    for place in stored.keys() | rebuilt.keys():
        yield f"Standing {place}", stored.get(place), rebuilt.get(place)


def _file():
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            yield "The database file", cursor.execute("PRAGMA integrity_check").fetchone()[0], "ok"
            yield "Broken references", cursor.execute("PRAGMA foreign_key_check").fetchall(), []
