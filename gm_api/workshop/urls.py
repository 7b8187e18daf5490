from django.urls import include, path

from gm_api.workshop import maps, sheets, shelf

of_a_draft = [
    path("", shelf.Files.as_view(), name="draft"),
    path("check/", shelf.Check.as_view(), name="draft-check"),
    path("publish/", shelf.Publish.as_view(), name="draft-publish"),
    path("balance/", shelf.Balance.as_view(), name="draft-balance"),
    path("spreadsheet/", sheets.Spreadsheet.as_view(), name="draft-spreadsheet"),
    path("map/", maps.Map.as_view(), name="draft-map"),
    path("map/file/", maps.MapFile.as_view(), name="draft-map-file"),
    path("map/picture/", maps.Picture.as_view(), name="draft-picture"),
]

urlpatterns = [
    path("drafts/", shelf.Drafts.as_view(), name="drafts"),
    path("drafts/<int:draft_id>/", include(of_a_draft)),
    path("scenarios/<slug:slug>/", shelf.Published.as_view(), name="scenario"),
]
