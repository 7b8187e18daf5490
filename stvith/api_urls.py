"""The API's own routes. Each app adds those of its subject."""

from django.urls import path
from drf_spectacular.views import SpectacularAPIView

from club.accounts.throttling import TokenView
from stvith import api_reference

urlpatterns = [
    path("token/", TokenView.as_view(), name="api-token"),
    path("schema/", SpectacularAPIView.as_view(), name="api-schema"),
    path("docs/", api_reference.page, name="api-docs"),
]
