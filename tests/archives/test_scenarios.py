import json

import pytest
from django.conf import settings

from campaign import backdrops
from campaign.models import Scenario
from tests.archives.handling import exported, imported, members_of, refused, zipped
from tests.support.club import image_file
from tests.support.site import user_named

pytestmark = pytest.mark.django_db

FOLDER = {p.name: p.read_bytes() for p in (settings.STVITH_ASSETS / "fixtures/st-vith").iterdir()}
FIT = {"x": 10.5, "y": 20.0, "width": 300.0, "height": 200.0, "turn": -2.0, "opacity": 0.5}
OWN = ("id", "author", "shared", "loaded_at")


def values_of(scenario):
    names = [field.name for field in Scenario._meta.fields if field.name not in OWN]
    return Scenario.objects.values(*names).get(pk=scenario.pk)


def journey(scenario):
    """To a site that lacks it."""
    before, data = values_of(scenario), exported(scenario)
    scenario.delete()
    backdrops.discard(before["backdrop"])
    copy = imported(data)
    assert values_of(copy) == before
    return copy


def test_st_vith_survives_with_its_backdrop(st_vith):
    picture = image_file(format="WEBP").read()
    st_vith.backdrop_id, st_vith.backdrop_fit = backdrops.keep(picture), FIT
    st_vith.save()
    copy = journey(st_vith)
    assert {f"{stem}.yaml": text.encode() for stem, text in copy.files.items()} == FOLDER
    assert bytes(copy.backdrop.data) == picture
    assert (copy.author.username, copy.shared) == ("importer", False)


def test_st_vith_survives_if_it_was_stored_without_its_files(st_vith):
    st_vith.files = {}
    st_vith.save()
    copy = journey(st_vith)
    assert copy.packed_theater
    assert copy.packed_tabletop
    assert copy.player_counts == st_vith.player_counts


def test_a_plain_zip_of_a_folder_reads_as_the_folder_does(st_vith):
    saved = {
        f"St. Vith/{name.upper().replace('YAML', 'yml')}": data.decode().encode("utf-16")
        for name, data in FOLDER.items()
    }
    before = values_of(st_vith)
    st_vith.delete()
    copy = imported(zipped(saved | {"__MACOSX/St. Vith/._scenario.yaml": b"\0"}), gm=None)
    assert values_of(copy) == before
    assert copy.shared


def test_nobodys_scenario_is_overwritten_and_none_is_doubled(game):
    theirs, data = game.campaign.scenario, exported(game.campaign.scenario)
    assert imported(data) == theirs
    Scenario.objects.update(author=user_named("designer"), shared=False)
    before = Scenario.objects.values().get()
    mine = imported(data)
    assert mine.slug == f"{theirs.slug}-2"
    assert imported(data) == mine
    Scenario.objects.filter(pk=mine.pk).update(description="Since edited")
    assert imported(data).slug == f"{theirs.slug}-3"
    assert Scenario.objects.values().get(pk=theirs.pk) == before


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"forces.yaml": None}, "a.zip: lacks forces.yaml"),
        ({"map.yml": b"rows: 3"}, "has both map.yaml and map.yml"),
        ({"scenario.yaml": b"name: A\nsides: ["}, r"a.zip, scenario.yaml, line \d"),
        ({"map.yaml": b" " * 5 * 2**20}, "larger than the limit of 5 MB"),
        ({"about.json": b'{"slug": "a", "backdrop_fit": {"x": 1}}'}, "about.json.*`y`"),
    ],
)
def test_a_faulty_folder_is_refused_by_name(changes, cause):
    with refused(cause):
        imported(zipped({name: data for name, data in (FOLDER | changes).items() if data}))


def test_two_folders_are_refused():
    with refused("several"):
        imported(zipped({"a/scenario.yaml": b"", "b/scenario.yaml": b""}))


def test_a_backdrop_must_be_a_webp(game):
    members = members_of(exported(game.campaign.scenario))
    with refused("backdrop.webp"):
        imported(zipped(members | {"backdrop.webp": b"<script>alert(1)</script>"}))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda data: data["seat_plans"]["8"][2].update(side="german"), "plan for 8 players"),
        (lambda data: data["scenario"]["units"][0].update(hex="Z99"), "Z99"),
        (lambda data: data["scenario"]["map"].update(rows=9_000), "40,000 hexes"),
        (lambda data: data.update(description="\0"), "null character"),
        (lambda data: data["scenario"].update(name="n" * 201), "200 characters"),
    ],
)
def test_a_compiled_scenario_is_checked(game, change, cause):
    members = members_of(exported(game.campaign.scenario))
    compiled = json.loads(members["compiled.json"])
    change(compiled["data"])
    with refused(cause):
        imported(zipped(members | {"compiled.json": json.dumps(compiled)}))
