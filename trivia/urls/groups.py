from django.urls import path

from trivia.views.groups import owner

app_name = "groups"
urlpatterns = [
    path("<slug:key>/", owner.GroupView.as_view(), name="group"),
]
