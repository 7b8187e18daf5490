from django.urls import path

from campaign import tiles

app_name = "campaign"
urlpatterns = [
    path("tiles/<slug:digest>/<int:z>/<int:x>/<int:y>.webp", tiles.tile, name="tile"),
]
