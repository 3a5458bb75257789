from django.urls import path

from trivia.views.rooms import host, members, opening, party, phone, seats, teams
from trivia.views.site.access import by_invitation

app_name = "rooms"
urlpatterns = [
    path("rooms/<slug:key>/", by_invitation(phone.PlayView.as_view()), name="play"),
    path("rooms/<slug:key>/answer/", by_invitation(phone.AnswerView.as_view()), name="answer"),
    path("rooms/<slug:key>/move/", by_invitation(phone.MoveView.as_view()), name="move"),
    path("rooms/<slug:key>/buttons/", party.ButtonView.as_view(), name="party-buttons"),
    path("rooms/<slug:key>/seat/", by_invitation(phone.OwnSeatView.as_view()), name="own-seat"),
    path("rooms/<slug:key>/stream", by_invitation(phone.NoStreamView.as_view()), name="stream"),
    path("party/", party.StartView.as_view(), name="party"),
    path("host/", opening.CreateView.as_view(), name="create"),
    path("host/<slug:key>/", host.ScreenView.as_view(), name="manage"),
    path("host/<slug:key>/players/", seats.SeatsView.as_view(), name="seats"),
    path("host/<slug:key>/players/<int:seat_id>/", seats.SeatView.as_view(), name="seat"),
    path("host/<slug:key>/members/", members.MembersView.as_view(), name="members"),
    path("host/<slug:key>/remote/", host.RemoteView.as_view(), name="remote"),
    path("host/<slug:key>/teams/", teams.TeamsView.as_view(), name="teams"),
    path("host/<slug:key>/teams/<int:team_id>/", teams.TeamView.as_view(), name="team"),
    path("host/<slug:key>/tie-break/", teams.TieBreakView.as_view(), name="tie-break"),
]
