from django.urls import path

from trivia.views.groups import attempts
from trivia.views.sittings import assignments, taking

app_name = "assignments"
urlpatterns = [
    path("attempt/<slug:key>/", attempts.GameView.as_view(), name="attempt"),
    path("attempt/<slug:key>/answer/", attempts.AnswerView.as_view()),
    path("attempt/<slug:key>/clue/", attempts.ClueView.as_view()),
    path("<slug:key>/", taking.JoinView.as_view(), name="join"),
    path("<slug:key>/manage/", assignments.ManageView.as_view(), name="manage"),
    path("<slug:key>/times/", assignments.TimesView.as_view(), name="times"),
    path("<slug:key>/members/<int:member_id>/", assignments.MemberView.as_view()),
    path("<slug:key>/rows/<int:seat_id>/", assignments.RowView.as_view(), name="row"),
    path("result/<int:seat_id>/<slug:signature>/", taking.ResultView.as_view(), name="result"),
]
