from django.urls import path

from trivia.views.groups import attempts
from trivia.views.site.access import by_invitation
from trivia.views.sittings import assignments, taking

app_name = "assignments"
urlpatterns = [
    path("attempt/<slug:key>/", by_invitation(attempts.GameView.as_view()), name="attempt"),
    path("attempt/<slug:key>/answer/", by_invitation(attempts.AnswerView.as_view())),
    path("attempt/<slug:key>/clue/", by_invitation(attempts.ClueView.as_view())),
    path("<slug:key>/", by_invitation(taking.JoinView.as_view()), name="join"),
    path("<slug:key>/manage/", assignments.ManageView.as_view(), name="manage"),
    path("<slug:key>/times/", assignments.TimesView.as_view(), name="times"),
    path("<slug:key>/members/<int:member_id>/", assignments.MemberView.as_view()),
    path("<slug:key>/rows/<int:seat_id>/", assignments.RowView.as_view(), name="row"),
    path(
        "result/<int:seat_id>/<slug:signature>/",
        by_invitation(taking.ResultView.as_view()),
        name="result",
    ),
]
