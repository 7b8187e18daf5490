from django.urls import path

from orders.warroom import endpoints, pages

urlpatterns = [
    path("", pages.war_room, name="war-room"),
    path("war-room/situation/", endpoints.Situation.as_view(), name="war-room-situation"),
    path("war-room/desk/", endpoints.Desk.as_view(), name="war-room-desk"),
    path("war-room/status/", endpoints.Status.as_view(), name="war-room-status"),
    path("war-room/route/", endpoints.Route.as_view(), name="war-room-route"),
    path("war-room/preview/", endpoints.Preview.as_view(), name="war-room-preview"),
    path("war-room/odds/", endpoints.Odds.as_view(), name="war-room-odds"),
    path("war-room/supply/", endpoints.Supply.as_view(), name="war-room-supply"),
    path("war-room/marks/", endpoints.Marks.as_view(), name="war-room-marks"),
    path("war-room/marks/<int:number>/", endpoints.Mark.as_view(), name="war-room-mark"),
    path("replay/", pages.replay, name="replay"),
    path("replay/film/", endpoints.Film.as_view(), name="replay-film"),
]
