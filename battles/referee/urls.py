from django.urls import include, path

from battles.referee import campaigns, managing, one_off, views

game = [
    path("", views.game, name="game"),
    path("odds/", views.odds, name="odds"),
    path("undo/", views.undo, name="undo"),
    path("dice/", views.choose_dice, name="dice"),
    path("result/", views.hand_in, name="hand-in"),
    path("log/", views.log, name="log"),
    path("aid/", views.aid, name="aid"),
    path("briefs/<str:side>/", views.side_brief, name="side-brief"),
    path("umpires/", managing.umpires, name="umpires"),
    path("discard/", managing.discard, name="discard"),
]

_FIGHT = "campaigns/<int:campaign_id>/battles/<int:number>/<str:hex>/"

app_name = "referee"
urlpatterns = [
    path("referee/", one_off.games, name="games"),
    path("referee/new/", one_off.new, name="new"),
    path("referee/<uuid:game_id>/", include(game)),
    path(f"{_FIGHT}referee/", campaigns.battle, name="battle"),
    path(f"{_FIGHT}brief/", campaigns.brief, name="brief"),
]
