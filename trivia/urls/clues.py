from django.urls import path

from trivia.views.clues import challenges, play
from trivia.views.site.access import by_invitation
from trivia.views.sittings.taking import is_own_attempt

app_name = "clues"
urlpatterns = [
    path("trivia/", play.StartView.as_view(), name="start"),
    path("trivia/<slug:key>/", by_invitation(play.GameView.as_view(), is_own_attempt), name="game"),
    path(
        "trivia/<slug:key>/answer/",
        by_invitation(play.AnswerView.as_view(), is_own_attempt),
        name="answer",
    ),
    path(
        "trivia/<slug:key>/clue/",
        by_invitation(play.ClueView.as_view(), is_own_attempt),
        name="clue",
    ),
    path("trivia/<slug:key>/nickname/", challenges.NicknameView.as_view(), name="nickname"),
    path("trivia/<slug:key>/cancel/", play.CancelView.as_view(), name="cancel"),
]
