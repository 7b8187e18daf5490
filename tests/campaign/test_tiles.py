from io import BytesIO

import pytest
from PIL import Image

from campaign.tiles import tile_template
from tests.support.site import client_for


@pytest.fixture
def player(game, settings, tmp_path):
    settings.STVITH_TERRAIN_CACHE = tmp_path
    return client_for(game.corps("us"))


def address(game, *, z=0, x=0, y=0, density=1):
    return tile_template(game.state.board).format(z=z, x=x, y=y, density=density)


@pytest.mark.parametrize(("density", "size"), [(1, 256), (2, 512)])
def test_a_tile_is_an_image_that_the_browser_keeps(game, player, density, size):
    tile = player.get(address(game, density=density))
    assert Image.open(BytesIO(tile.content)).size == (size, size)
    assert "immutable" in tile["Cache-Control"]


def test_a_tile_is_drawn_once(game, player, monkeypatch):
    first = player.get(address(game)).content
    monkeypatch.delattr("maps.terrain.tile_file")
    assert player.get(address(game)).content == first


@pytest.mark.parametrize(
    "place", [{"z": 9}, {"x": 99}, {"y": 10**400}, {"density": 0}, {"density": "fine"}]
)
def test_a_tile_that_does_not_exist_is_not_found(game, player, place, tmp_path):
    assert player.get(address(game, **place)).status_code == 404
    assert not list(tmp_path.iterdir())


def test_only_a_map_has_tiles(game, player):
    for digest in ("0" * 64, game.state.catalogue.digest):
        assert player.get(f"/tiles/{digest}/0/0/0.webp").status_code == 404


def test_a_stranger_gets_no_tile(game, client):
    assert client.get(address(game)).url.startswith("/accounts/login/")
