from django.urls import path

from trivia.views.groups import cards, owner, roster
from trivia.views.shared import co_owners

_MEMBER = "<slug:key>/members/<int:member_id>/"

app_name = "groups"
urlpatterns = [
    path("", owner.ListView.as_view(), name="list"),
    path("<slug:key>/", owner.GroupView.as_view(), name="group"),
    path("<slug:key>/rename/", owner.RenameView.as_view(), name="rename"),
    path("<slug:key>/delete/", owner.DeleteView.as_view(), name="delete"),
    path("<slug:key>/co-owners/", co_owners.OfGroupView.as_view(), name="co-owners"),
    path("<slug:key>/cards/", cards.CardsView.as_view(), name="cards"),
    path("<slug:key>/codes.csv", cards.DownloadView.as_view(), name="codes"),
    path("<slug:key>/replace-codes/", cards.ReplaceView.as_view(), name="replace-codes"),
    path(_MEMBER, roster.MemberView.as_view(), name="member"),
    path(f"{_MEMBER}move/", roster.MoveView.as_view(), name="move-member"),
    path(f"{_MEMBER}remove/", roster.RemoveView.as_view(), name="remove-member"),
    path(f"{_MEMBER}card/", cards.CardsView.as_view(), name="cards"),
    path(f"{_MEMBER}replace-code/", cards.ReplaceView.as_view(), name="replace-codes"),
]
