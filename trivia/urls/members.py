from django.urls import path

from trivia.views.groups import own_page

app_name = "members"
urlpatterns = [
    path("", own_page.OwnPageView.as_view(), name="own-page"),
]
