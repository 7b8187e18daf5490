"""What production refuses to start without."""

from collections.abc import Mapping

_SHORTEST_KEY = 50
_FEWEST_CHARACTERS = 5
"""Both are the measures of Django's `check --deploy`."""


def faults(environment: Mapping[str, str], *, debug: bool) -> list[str]:
    key = environment.get("SECRET_KEY", "")
    needs = {
        f"Set SECRET_KEY to {_SHORTEST_KEY} or more random characters: `openssl rand -hex 32`.": (
            len(key) >= _SHORTEST_KEY and len(set(key)) >= _FEWEST_CHARACTERS
        ),
        "Set DATABASE_URL to a PostgreSQL database.": environment.get(
            "DATABASE_URL", ""
        ).startswith(("postgres", "psql", "pgsql")),
        "Set REDIS_URL.": environment.get("REDIS_URL"),
        "Unset STVITH_DEBUG: its pages show both sides' secrets.": not debug,
    }
    return [advice for advice, met in needs.items() if not met]
