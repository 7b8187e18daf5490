from django.urls import include, path

from orders.api import views
from orders.standing.api import StandingEndpoint

of_a_campaign = [
    path("", views.Campaign.as_view(), name="api-campaign"),
    path("view/", views.SideView.as_view(), name="api-view"),
    path("map/", views.Map.as_view(), name="api-map"),
    path("catalogue/", views.Catalogue.as_view(), name="api-catalogue"),
    path("reports/", views.Reports.as_view(), name="api-reports"),
    path("offers/", views.Offers.as_view(), name="api-offers"),
    path("orders/", views.Orders.as_view(), name="api-orders"),
    path("done/", views.Done.as_view(), name="api-done"),
    path("standing/", StandingEndpoint.as_view(), name="api-standing"),
]

urlpatterns = [
    path("campaigns/", views.Campaigns.as_view(), name="api-campaigns"),
    path("campaigns/<int:campaign_id>/", include(of_a_campaign)),
]
