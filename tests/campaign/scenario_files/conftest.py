import shutil
from pathlib import Path

import pytest

from campaign.scenario_files import read_scenario


class Folder:
    """A copy of the small scenario beside this file, for a test to edit."""

    def __init__(self, path):
        self.path = Path(shutil.copytree(Path(__file__).parent / "ford", path))

    def edit(self, stem, old, new):
        """Gives the number of the line on which the new text ends."""
        file = self.path / f"{stem}.yaml"
        before, after = file.read_text(encoding="utf-8").split(old)
        file.write_text(before + new + after, encoding="utf-8")
        return (before + new).count("\n") + 1

    def read(self):
        return read_scenario(self.path)


@pytest.fixture
def ford(tmp_path):
    return Folder(tmp_path / "The Förd")
