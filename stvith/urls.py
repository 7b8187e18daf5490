from csp.constants import SELF, UNSAFE_INLINE
from csp.decorators import csp_update
from django.contrib import admin
from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from club.accounts.throttling import TokenView
from stvith import views

# Swagger UI styles its elements inline.
api_docs = csp_update({"style-src": [SELF, UNSAFE_INLINE]})(
    SpectacularSwaggerSplitView.as_view(url_name="api-schema")
)

urlpatterns = [
    path("", views.home, name="home"),
    path("rules/", views.rules, name="rules"),
    path("rules/<slug:system>/", views.rules, name="system-rules"),
    path("accounts/", include("club.accounts.urls")),
    path("admin/", admin.site.urls),
    path("api/v1/token/", TokenView.as_view(), name="api-token"),
    path("api/v1/schema/", SpectacularAPIView.as_view(), name="api-schema"),
    path("api/v1/docs/", api_docs, name="api-docs"),
    path("", include("campaign.urls")),
    path("", include("orders.urls")),
    path("", include("club.urls")),
    path("", include("forums.urls")),
    path("", include("battles.urls")),
    path("", include("battles.referee.urls")),
    path("", include("computer.urls")),
]
