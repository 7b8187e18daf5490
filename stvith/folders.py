"""Where the site's own files are, and where it keeps its data."""

import os
import secrets
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_INSTALLED = (_PACKAGE / "templates").is_dir()

ASSETS = _PACKAGE if _INSTALLED else _PACKAGE.parent
"""Holds `templates`, `static`, `fixtures` and `docs`. A wheel carries them inside the package."""


def home() -> Path:
    """The folder of the embedded database, the generated key and the drawn terrain."""
    if named := os.environ.get("STVITH_HOME"):
        return Path(named).expanduser().resolve()
    # Unlike Path.home, this does not fail for an account that has no home.
    return (Path(os.path.expanduser("~")) if _INSTALLED else ASSETS) / ".stvith"  # noqa: PTH111


def stored_key() -> str:
    """The generated secret key, or nothing before `prepare_home` has run."""
    try:
        return (home() / "secret-key").read_text().strip()
    except OSError:
        return ""


def prepare_home() -> None:
    """Make the data folder, and a secret key unless the environment gives one."""
    home().mkdir(mode=0o700, parents=True, exist_ok=True)
    if not (os.environ.get("SECRET_KEY") or stored_key()):
        key = home() / "secret-key"
        key.touch(mode=0o600)
        key.write_text(secrets.token_urlsafe(50))
