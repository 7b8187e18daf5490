from django.urls import path

from orders.pages import giving, views

urlpatterns = [
    path("orders/", views.order_sheet, name="sheet"),
    path("orders/cancel/", giving.cancel, name="cancel"),
    path("orders/done/", giving.done, name="done"),
    path("units/<path:unit_id>/", views.unit, name="unit"),
    path("forces/", views.forces, name="forces"),
    path("reports/", views.side_reports, name="reports"),
    path("reports/<int:turn>/", views.side_reports, name="turn-reports"),
]
