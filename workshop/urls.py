from django.urls import include, path

app_name = "workshop"
urlpatterns = [
    path("", include("workshop.editor.urls")),
    path("", include("workshop.sheets.urls")),
]
