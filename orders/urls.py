from django.urls import include, path

app_name = "orders"
urlpatterns = [
    path("api/v1/", include("orders.api.urls")),
    path("campaigns/<int:campaign_id>/", include("orders.pages.urls")),
    path("campaigns/<int:campaign_id>/", include("orders.warroom.urls")),
    path("campaigns/<int:campaign_id>/", include("orders.exports.urls")),
]
