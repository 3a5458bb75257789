from django.contrib.auth.decorators import login_not_required
from django.urls import include, path, re_path
from django.views.generic import RedirectView

from trivia.games import GAME_MODULES
from trivia.rules.clips import MEDIA_TYPES
from trivia.services.site.notices import NOTICES
from trivia.views import history, standings
from trivia.views.accounts import passwords, signing_in
from trivia.views.bank import pictures, practice, preview, questions
from trivia.views.clues import challenges, daily, review
from trivia.views.rooms import joining
from trivia.views.site import assets, home, notices

PICTURE_NAME = r"[0-9a-f]{32}\.webp"
CLIP_NAME = rf"[0-9a-f]{{32}}\.(?:{'|'.join(MEDIA_TYPES)})"

urlpatterns = [
    *(path("", include(f"trivia.urls.{name}")) for name in GAME_MODULES),
    path("", home.HomeView.as_view(), name="home"),
    path("", include("trivia.urls.rooms")),
    path("join/", login_not_required(joining.JoinView.as_view()), name="join"),
    path("daily/", daily.StartView.as_view(), name="daily"),
    path("daily/past/", daily.PastView.as_view(), name="past-dailies"),
    path("review/", review.StartView.as_view(), name="review"),
    path("daily/<slug:key>/", RedirectView.as_view(pattern_name="clues:game", query_string=True)),
    path("challenge/<token>/", challenges.InvitationView.as_view(), name="challenge"),
    path("quizzes/", include("trivia.urls.quizzes")),
    path("assignments/", include("trivia.urls.assignments")),
    path("groups/", include("trivia.urls.groups")),
    path("", include("trivia.urls.gradebook")),
    path("me/", include("trivia.urls.members")),
    path("results/", include("trivia.urls.results")),
    path("accounts/", include("trivia.urls.accounts")),
    path("history/", history.HistoryView.as_view(), name="history"),
    path("leaderboards/", standings.OverviewView.as_view(), name="leaderboards"),
    path("accounts/leaderboards/", standings.SwitchView.as_view(), name="leaderboard-switch"),
    path("leaderboards/<slug:slug>/", standings.BoardView.as_view(), name="leaderboard"),
    path("practice/", practice.QuestionView.as_view(), name="practice"),
    path("practice/<key>/", practice.AnswerView.as_view(), name="practice-answer"),
    path("questions/new/", questions.SubmitView.as_view(), name="submit-question"),
    path("questions/pictures/", pictures.SwitchView.as_view(), name="picture-questions"),
    path("questions/preview/", preview.PreviewView.as_view(), name="preview-question"),
    path("questions/report/<key>/", questions.ReportView.as_view(), name="report-question"),
    *(
        path(f"{name}/", login_not_required(notices.NoticeView.as_view(name=name)), name=name)
        for name in NOTICES
    ),
    path("theme/", login_not_required(assets.ThemeView.as_view()), name="theme"),
    path("language/", login_not_required(assets.LanguageView.as_view()), name="language"),
    path("favicon.ico", login_not_required(assets.IconView.as_view())),
    re_path(rf"^pictures/(?P<name>{PICTURE_NAME})$", assets.PictureView.as_view()),
    re_path(
        rf"^pictures/small/(?P<name>{PICTURE_NAME})$", assets.PictureView.as_view(is_small=True)
    ),
    re_path(rf"^clips/(?P<name>{CLIP_NAME})\Z", assets.ClipView.as_view(), name="clip"),
    # The admin uses the site's sign-in page, which keeps a guest's games.
    path(
        "admin/login/", login_not_required(signing_in.SignInView.as_view(next_page="admin:index"))
    ),
    # Django's own page would answer a double click by signing the person out.
    path("admin/password_change/", login_not_required(passwords.ChangeView.as_view())),
]
