from django.contrib.auth.decorators import login_not_required
from django.urls import path

from trivia.views.groups import entry, own_page
from trivia.views.site.access import by_invitation

app_name = "members"
urlpatterns = [
    path("", by_invitation(own_page.OwnPageView.as_view()), name="own-page"),
    path("done/", login_not_required(entry.DoneView.as_view()), name="done"),
    path("tie/", entry.LinkView.as_view(), name="link"),
    path("untie/", entry.UnlinkView.as_view(), name="unlink"),
]
