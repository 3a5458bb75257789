"""What a site's database holds, in the ledger's terms."""

from collections import defaultdict
from datetime import timedelta
from itertools import zip_longest

from tests.faults import rooms, team_totals, teams
from tests.faults.ledger import START
from trivia import models
from trivia.rules import stop


def crib():
    """What the players know, so that they score."""
    words = defaultdict(list)
    for category, text in models.ValidAnswer.objects.values_list("category", "text"):
        known = words[f"word-{category} {text[0].lower()}"]
        if text.isalpha() and text.isascii() and len(known) < 4:
            known.append(text)
    return {
        "answers": dict(models.Question.objects.values_list("text", "correct")),
        "prices": {each.name: each.offer().price for each in models.Product.objects.all()},
        "words": words,
    }


def facts():
    """Each stored move, as (game, slot, value)."""
    for name in people():
        yield name, "account", True
    for game in models.Game.objects.select_related("user"):
        yield game.key, START, f"{game.kind} of {game.user}"
    for source in (_turns, _letters_and_tiles, _words, _quizzes, _rooms):
        yield from source()


def people():
    return list(models.User.objects.values_list("username", flat=True))


def unfinished():
    """Each as (kind, key, path, player)."""
    games = models.Game.objects.unfinished()
    still_open = models.Room.objects.exclude(phase="ended")
    return [
        *((game.kind, game.key, game.get_absolute_url(), str(game.user)) for game in games),
        *(
            (_label(room), room.key, room.get_absolute_url(), str(room.owner))
            for room in still_open
        ),
    ]


def _turns():
    for turn in models.Turn.objects.select_related("game"):
        key = turn.game.key
        if turn.given_answer:  # There is none if the time ran out.
            yield key, f"answer {turn.round}", turn.given_answer
        for clue in range(turn.clues_used):
            yield key, f"clue {turn.round}.{clue + 1}", True
        if turn.game.kind == "timed" and turn.round > 1:
            yield key, f"next {turn.round - 1}", True
    for game in models.TimedGame.objects.exclude(joker_round=None):
        yield game.key, "joker", game.joker_round


def _letters_and_tiles():
    for model, field in ((models.HangmanGame, "guessed"), (models.PriceGame, "guesses")):
        for key, guesses in model.objects.values_list("key", field):
            for number, guess in enumerate(guesses, start=1):
                yield key, f"guess {number}", guess


def _words():
    limit = timedelta(seconds=stop.SECONDS + stop.GRACE_SECONDS)
    for round in models.Round.objects.prefetch_related("submissions"):
        fields = sorted(round.submissions.all(), key=lambda field: field.saved_at)
        words = [[f"word-{field.category_id}", field.word] for field in fields if field.word]
        for number, word in zip_longest(range(1, round.checks_used + 1), words):
            yield round.key, f"check {number}", word
        if round.finished_at and round.finished_at < round.started_at + limit:
            yield round.key, "submit", True


def _quizzes():
    for quiz in models.Quiz.objects.all():
        yield quiz.key, START, f"quiz of {quiz.owner}"
        if length := quiz.questions.count():
            yield quiz.key, "questions", length
    for assignment in models.Assignment.objects.all():
        yield assignment.key, START, f"assigning of {assignment.owner}"


def _label(room):
    if room.format == "teams":
        return teams.DEALT if room.deals_teams else teams.CHOSEN
    return teams.PUB if room.format == "pub" else rooms.CLASSIC


def _rooms():
    for room in models.Room.objects.all():
        yield room.key, START, f"{_label(room)} of {room.owner}"
        for slot in _presses(room):
            yield room.key, slot, True
        for slot, value in _teams(room):
            yield room.key, slot, value
        for seat in room.seats.all():
            yield room.key, f"seat {seat}", True
        cards = {each.round: each.card for each in room.question_list.questions.all()}
        for answer in room.answers.select_related("seat", "team"):
            text = cards[answer.round].choices[answer.choice]
            yield room.key, f"answer {answer.round} of {answer.seat or answer.team}", text


def _presses(room):
    """The host's presses that it takes to bring the room to where it is."""
    if room.format != "pub":
        return [f"next {number + 1}" for number in range(room.round + (room.phase == "ended"))]
    steps = ["0-lobby"]
    for rounds in team_totals.sections(room):
        steps += [f"{rounds[0]}-section", *(f"{round}-asking" for round in rounds)]
        steps += [f"{rounds[-1]}-marking", *(f"{round}-reveal" for round in rounds)]
        steps += [f"{rounds[-1]}-standings"]
    passed = steps if room.phase == "ended" else steps[: steps.index(room.step)]
    return [f"press at {step}" for step in passed]


def _teams(room):
    """Each as (slot, value)."""
    made = room.teams.prefetch_related("seats", "adjustments")
    if room.deals_teams and len(made) != teams.FIRST_DEAL:
        yield "deal", len(made)
    for team in made:
        # The ledger learns who was dealt where only as the quiz starts.
        if not room.deals_teams or room.phase != "lobby":
            yield from ((f"team of {seat}", team.name) for seat in team.seats.all())
        if not room.deals_teams and not team.seats.all():
            yield f"team {team}", True
        if team.joker:
            yield f"joker of {team}", team.joker
        for each in team.adjustments.all():
            if each.section:
                yield f"paper {each.section} of {team}", each.points
            else:
                yield "adjustment", [team.name, each.points]
