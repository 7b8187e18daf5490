from django.contrib import admin
from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView

from club.accounts.throttling import TokenView
from stvith import api_reference, views

urlpatterns = [
    path("", views.home, name="home"),
    path("rules/", views.rules, name="rules"),
    path("rules/<slug:system>/", views.rules, name="system-rules"),
    path("accounts/", include("club.accounts.urls")),
    path("admin/", admin.site.urls),
    path("api/v1/token/", TokenView.as_view(), name="api-token"),
    path("api/v1/schema/", SpectacularAPIView.as_view(), name="api-schema"),
    path("api/v1/docs/", api_reference.page, name="api-docs"),
    path("", include("campaign.urls")),
    path("", include("orders.urls")),
    path("", include("club.urls")),
    path("", include("forums.urls")),
    path("", include("battles.urls")),
    path("", include("battles.referee.urls")),
    path("", include("computer.urls")),
]
