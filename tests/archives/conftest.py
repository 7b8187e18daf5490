import pytest

from tests.archives.handling import CAMPAIGN, imported, members_of


@pytest.fixture(autouse=True)
def _own_battle_files(settings, tmp_path):
    settings.STVITH_HOME = tmp_path / "home"
    settings.STVITH_HOME.mkdir()


@pytest.fixture
def members():
    """The recorded campaign's files."""
    return members_of(CAMPAIGN)


@pytest.fixture
def campaign(db):
    """The recorded campaign, imported by `importer`."""
    return imported(CAMPAIGN)
