"""A draft's map to and from other programs' files."""

import re
from pathlib import PurePath

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST, require_safe

from campaign.scenario_files.source import id_from
from documents import MAX_BYTES, DocumentError, decode, parse
from engine.model.board import MAX_HEXES
from maps.faults import faults
from maps.files import map_from
from maps.imported import Imported
from maps.tiled import read_tiled, tiled_zip
from workshop.editor.plan import ground_of
from workshop.editor.replies import Upload, refusing, reply, upload
from workshop.models import Draft
from workshop.parts import Parts

_GEOJSON = re.compile(rb'"type"\s*:\s*"(Feature|GeometryCollection)')
_TILED = re.compile(rb'\A(PK\x03\x04|[\s\xef\xbb\xbf\xfe\xff]*<)|"(tilewidth|orientation)"\s*:')


class GridForm(forms.Form):
    """How a grid is laid over GeoJSON. What is left blank is fitted to the features."""

    rows = forms.IntegerField(min_value=1, max_value=MAX_HEXES, required=False)
    columns = forms.IntegerField(min_value=1, max_value=MAX_HEXES, required=False)
    hex_km = forms.FloatField(label="Km to a hex", required=False)
    anchor = forms.CharField(label="A known hex", max_length=100, required=False)
    minor = forms.BooleanField(required=False)


@require_POST
@refusing
def read(request: HttpRequest, draft: Draft) -> HttpResponse:
    """Saves nothing: the editor takes the map as an edit, which can be undone."""
    file = upload(request, "file", MAX_BYTES)
    # Without its zeros, UTF-16 is searched as any other text.
    suffix, content = PurePath(file.name).suffix.lower(), file.data.replace(b"\0", b"")
    if suffix in (".tmx", ".tmj", ".zip"):
        imported = read_tiled(*file)
    elif suffix == ".geojson" or _GEOJSON.search(content):
        imported = _from_geojson(request, file)
    elif _TILED.search(content):
        imported = read_tiled(*file)
    else:
        imported = Imported(map_from(parse(decode(*file), file.name)), ())
    return reply({"ground": ground_of(imported.map), "notes": imported.notes})


def _from_geojson(request: HttpRequest, file: Upload) -> Imported:
    # It loads shapely, which the web process otherwise does without.
    from maps.geojson import Options, map_from_geojson

    form = GridForm(request.POST)
    for field in form:
        if field.errors:
            raise DocumentError(str(field.label), str(field.errors[0]))
    places = upload(request, "places", MAX_BYTES) if "places" in request.FILES else None
    return map_from_geojson(*file, Options(**form.cleaned_data), places)


@require_safe
def export(request: HttpRequest, draft: Draft) -> HttpResponse:
    form = request.GET.get("format", "yaml")
    if form == "yaml":
        return _download(draft.files["map"].encode(), "map.yaml", "application/yaml")
    data, stem = Parts(draft.files).map, id_from(draft.name, "map")
    if fault := next(faults(data), None):
        messages.error(request, f"Mend the map before you export it: {fault.cause}.")
        return redirect("workshop:map", draft.pk)
    if form in ("tmx", "tmj"):
        content = tiled_zip(data, stem, "tmx" if form == "tmx" else "tmj")
        return _download(content, f"{stem}-{form}.zip", "application/zip")
    raise Http404


def _download(content: bytes, name: str, kind: str) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=name) or ""
    return HttpResponse(content, kind, headers={"Content-Disposition": disposition})
