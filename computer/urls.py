from django.urls import path

from computer import api, views

_PAGES, _API = "campaigns/<int:campaign_id>/", "api/v1/campaigns/<int:campaign_id>/"

app_name = "computer"
urlpatterns = [
    path("solo/", views.start_solo, name="start-solo"),
    path(f"{_PAGES}staff/", views.staff, name="staff"),
    path(f"{_PAGES}staff/seats/", views.hand_over, name="hand-over"),
    path(f"{_API}suggestions/", api.Suggestions.as_view(), name="api-suggestions"),
    path(f"{_API}intents/", api.Intents.as_view(), name="api-intents"),
]
