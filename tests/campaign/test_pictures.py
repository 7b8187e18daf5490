import os

import pytest

from campaign import pictures


@pytest.fixture
def folder(settings, tmp_path):
    settings.STVITH_TERRAIN_CACHE = tmp_path
    return tmp_path / "pictures"


def test_a_picture_is_drawn_once_for_its_sources(folder):
    first = pictures.kept(os.urandom, 16)
    assert pictures.kept(os.urandom, 16) == first
    assert len(pictures.kept(os.urandom, 17)) == 17


def test_the_least_lately_used_make_room(folder, monkeypatch):
    monkeypatch.setattr(pictures, "MAX_KEPT_BYTES", 210)
    for size in (100, 101):
        pictures.kept(os.urandom, size)
        os.utime(folder / pictures.fingerprint(os.urandom, size), (size, size))
    pictures.kept(os.urandom, 100)
    pictures.kept(os.urandom, 102)
    assert sorted(path.stat().st_size for path in folder.iterdir()) == [100, 102]


def test_a_picture_that_cannot_be_kept_is_given_all_the_same(folder):
    folder.write_text("in the way")
    assert len(pictures.kept(os.urandom, 16)) == 16
