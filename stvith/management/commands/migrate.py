from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.files import locks
from django.core.management.commands import migrate
from django.db import connections

_LOCK = int.from_bytes(b"stvith")


class Command(migrate.Command):
    """Django's, but processes that start together take turns, and the later find nothing to do."""

    def handle(self, *args: Any, **options: Any) -> None:
        alias = options["database"]
        shared = connections[alias].vendor == "postgresql"
        with _database_lock(alias) if shared else _file_lock():
            super().handle(*args, **options)


@contextmanager
def _database_lock(alias: str) -> Iterator[None]:
    """On a connection of its own, whose end frees the lock whatever became of the migration."""
    holder = connections.create_connection(alias)
    try:
        holder.cursor().execute("SELECT pg_advisory_lock(%s)", [_LOCK])
        yield
    finally:
        holder.close()


@contextmanager
def _file_lock() -> Iterator[None]:
    settings.STVITH_HOME.mkdir(mode=0o700, parents=True, exist_ok=True)
    with (settings.STVITH_HOME / "migrate.lock").open("ab") as file:
        locks.lock(file, locks.LOCK_EX)
        yield
