"""The scenarios that come with the site."""

from pathlib import Path

from django.conf import settings


def scenario_folder(name: str) -> Path:
    """The folder of that name if there is one, or else the bundled scenario's."""
    bundled: Path = settings.STVITH_ASSETS / "fixtures" / name
    return bundled if bundled.is_dir() and not Path(name).is_dir() else Path(name)


def bundled_folders() -> list[Path]:
    return sorted(path.parent for path in settings.STVITH_ASSETS.glob("fixtures/*/scenario.yaml"))
