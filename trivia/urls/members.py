from django.urls import path

from trivia.views.groups import entry, own_page

app_name = "members"
urlpatterns = [
    path("", own_page.OwnPageView.as_view(), name="own-page"),
    path("done/", entry.DoneView.as_view(), name="done"),
    path("tie/", entry.TieView.as_view(), name="tie"),
    path("untie/", entry.UntieView.as_view(), name="untie"),
]
