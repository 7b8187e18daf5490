"""Scratch sites to measure. Each sets this process's environment for `bench.site` to start on."""

import atexit
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from http.client import HTTPConnection
from pathlib import Path
from typing import NamedTuple

import psutil

from bench.rows import UnavailableError
from stvith.stack import Stack, StackError, servers
from stvith.stack.processes import LOOPBACK, Process, find, free_port

_REAL_SETTINGS = ("STVITH_", "DATABASE_URL", "REDIS_URL", "EMAIL_", "ALLOWED_HOSTS")


class Host(NamedTuple):
    url: str
    web: list[psutil.Process]
    """The processes that answer requests."""


@cache
def scratch_folder() -> Path:
    """Making it cuts this process off from any real site that the environment names."""
    folder = Path(tempfile.mkdtemp(prefix="stvith-bench-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    # PostgreSQL's account must pass through it.
    folder.chmod(0o711)
    for name in [name for name in os.environ if name.startswith(_REAL_SETTINGS)]:
        del os.environ[name]
    os.environ.update(
        STVITH_HOME=str(folder),
        STVITH_API_RATE="0",
        SECRET_KEY="for the benchmark only",
        DJANGO_SETTINGS_MODULE="stvith.settings",
    )
    return folder


@contextmanager
def embedded() -> Iterator[Host]:
    """`stvith serve`: the pages, the worker and the clock in one process."""
    log, port = scratch_folder() / "serve.log", free_port()
    command = [sys.executable, "-m", "stvith", "serve", "--port", str(port)]
    with _running(Process(command, log, ready=lambda: _answers(port))) as pid:
        yield Host(f"http://{LOOPBACK}:{port}", [psutil.Process(pid)])


@contextmanager
def production() -> Iterator[Host]:
    with _needing_programs():
        servers.postgres_programs()
        find("redis-server", "")
        find("gunicorn", "", [Path(sys.executable).parent])
    folder = scratch_folder() / "stack"
    with Stack(folder, free_port(), os.environ) as stack:
        os.environ.update(stack.environment)
        yield Host(stack.url, psutil.Process(stack.processes["web"].pid).children())


@contextmanager
def postgresql() -> Iterator[None]:
    folder = scratch_folder()
    with _needing_programs():
        servers.postgres_programs()
    server = servers.postgres(folder, folder / "postgres.log", "bench")
    os.environ["DATABASE_URL"] = server.url
    with _running(server.process):
        yield


def _answers(port: int) -> bool:
    """It listens from the start, but answers only once its database is made."""
    with suppress(OSError), closing(HTTPConnection(LOOPBACK, port)) as connection:
        connection.request("GET", "/health/")
        return bool(connection.getresponse())
    return False


@contextmanager
def _needing_programs() -> Iterator[None]:
    try:
        yield
    except StackError as error:
        raise UnavailableError(str(error)) from error


@contextmanager
def _running(process: Process) -> Iterator[int]:
    process.start()
    try:
        process.wait_until_ready()
        yield process.pid
    finally:
        process.stop()
