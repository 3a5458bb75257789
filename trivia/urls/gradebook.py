from django.urls import path, re_path

from trivia.views.groups import gradebook, hardest, league

app_name = "gradebook"
urlpatterns = [
    path("groups/<slug:key>/gradebook/", gradebook.BookView.as_view(), name="book"),
    re_path(
        r"^groups/(?P<key>[\w-]+)/gradebook\.(?P<ending>csv|xlsx)$",
        gradebook.DownloadView.as_view(),
        name="download",
    ),
    re_path(
        r"^groups/(?P<key>[\w-]+)/gradebook/(?P<member_id>[0-9]{1,18})/$",
        gradebook.MemberView.as_view(),
        name="member",
    ),
    path("groups/<slug:key>/practise/", hardest.OfGroupView.as_view(), name="practise"),
    path("results/<slug:key>/practise/", hardest.OfSittingView.as_view(), name="practise-report"),
    path("groups/<slug:key>/league/", league.LeagueView.as_view(), name="league"),
    path("groups/<slug:key>/league/publish/", league.PublishView.as_view(), name="publish"),
    path("groups/<slug:key>/league/unpublish/", league.UnpublishView.as_view(), name="unpublish"),
    path("league/<slug:league_key>/", league.PublicView.as_view(), name="public-league"),
]
