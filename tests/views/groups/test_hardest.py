from tests.support import clip_files
from tests.support.playing import get
from tests.views.groups.making import make_group
from tests.views.quizzes.making import assign, new_quiz, picture, sit
from tests.views.rooms.playing import make_quiz
from tests.views.sittings import kinds
from trivia.models import Quiz, Sitting
from trivia.rules import quizzes
from trivia.services.media import pictures
from trivia.services.media.clips import PreparedClip

PRACTISE = "Practise the hardest"


def newest():
    return list(Quiz.objects.latest("pk").questions.all())


def test_a_co_owner_gets_one_quiz_with_each_question_once(owner, stranger):
    group, editor = make_group(owner.user, "Ann"), new_quiz(owner, 3)
    group.co_owners.add(stranger.user)
    for moves in ("RWW", "RRW"):
        sit(assign(editor), "Ann", moves)
    Sitting.objects.update(group=group)
    sit(assign(editor), "Of no group", "WRR")
    book = get(stranger, f"/groups/{group.key}/gradebook/")
    made = book.press(PRACTISE)
    assert book.press(PRACTISE).url == made.url == stranger.user.quizzes.get().get_absolute_url()
    assert "Practice: 7B" in made
    assert [(q.text, q.correct, q.wrong1, q.clue1, q.clue2) for q in newest()] == [
        ("Secret 3?", "Right 3", "Wrong 3", "Hint 3", ""),
        ("Secret 2?", "Right 2", "Wrong 2", "Hint 2", ""),
    ]


def test_it_takes_at_most_ten(owner):
    manage = assign(new_quiz(owner, 11))
    sit(manage, "Ann", "W" * 11)
    manage.follow("Report").press(PRACTISE)
    assert len(newest()) == 10


def test_a_refusal_says_why_and_makes_nothing(owner, monkeypatch):
    manage = assign(new_quiz(owner, 1))
    sit(manage, "Ann", "R")
    report = manage.follow("Report")
    assert "nothing to practise" in report.press(PRACTISE)
    sit(manage, "Bo", "W")
    monkeypatch.setattr(quizzes, "MAX_QUIZZES", 1)
    assert "Delete one to make room" in report.press(PRACTISE)
    assert Quiz.objects.count() == 1


def test_it_needs_the_right_to_host(owner, settings):
    manage = assign(new_quiz(owner, 1))
    sit(manage, "Ann", "W")
    report = manage.follow("Report")
    settings.TRIVIA_HOSTING = "staff"
    assert PRACTISE not in report.reload()
    assert report.press(PRACTISE).status == 403


def test_every_kind_is_kept_whole_after_its_quiz_is_gone(owner):
    clip = PreparedClip(clip_files.wav())
    rich = {
        "picture": pictures.store(picture().read()),
        "picture_alt": "A flag",
        "value": 7,
        "clip": clip,
        "clip_description": "A tone",
        "clip_length": clip.seconds,
        "clip_start": 0.01,
        "clue2": "Second",
        "wrong2": "Other",
        "is_formatted": True,
    }
    scored = (rich, kinds.SEVERAL, kinds.TYPED, kinds.NUMBER, kinds.ORDER, kinds.MATCH)
    quiz = make_quiz(owner.user, *scored, kinds.POLL, kinds.CLOSEST)
    report = assign(get(owner, quiz.get_absolute_url())).link("Report")
    sitting = Sitting.objects.get()
    seat = sitting.seats.create(nickname="Ann", nickname_key="ann")
    for round in range(1, 9):
        sitting.answers.create(seat=seat, round=round, credit=0)

    def described(question):
        content = {k: v for k, v in question.content().items() if not k.startswith("wrong")}
        written = question.as_kind().written()
        choices = written._replace(wrong=set(written.wrong))
        return content, question.kind, choices, question.as_clip(), question.clip_length

    originals = [described(each) for each in quiz.questions.all()[: len(scored)]]
    quiz.delete()
    assert get(owner, report).press(PRACTISE).status == 200
    assert [described(each) for each in newest()] == originals
