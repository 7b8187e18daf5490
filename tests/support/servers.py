"""Throw-away servers from local programs, on loopback and in temporary folders."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

PATIENCE_SECONDS = 180


def require(program, *alternatives, folders=()):
    """The program's path. Without it a test skips, which CI counts as a failure."""
    path = os.pathsep.join([*map(str, folders), os.environ.get("PATH", "")])
    for name in (program, *alternatives):
        if found := shutil.which(name, path=path):
            return found
    return pytest.skip(f"{program} is not installed")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, what):
    """The condition's first true value."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return value


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def running(command, *, stop=signal.SIGTERM, **options):
    process = subprocess.Popen(command, **options)
    try:
        yield process
    finally:
        process.send_signal(stop)
        try:
            process.wait(PATIENCE_SECONDS)
        finally:
            process.kill()


@contextmanager
def redis_server():
    """Yields its URL."""
    program, port = require("redis-server"), free_port()
    command = [program, "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with tempfile.TemporaryDirectory() as folder, running(command, cwd=folder):
        wait_until(lambda: listening(port), "Redis")
        yield f"redis://127.0.0.1:{port}/0"


@contextmanager
def postgres_server():
    """Yields the URL of an empty database."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    programs, port = Path(require("initdb", folders=debian)).resolve().parent, free_port()
    with tempfile.TemporaryDirectory() as folder:
        options = {"cwd": folder}
        if os.geteuid() == 0:
            # PostgreSQL refuses to run as root.
            shutil.chown(folder, "postgres")
            options["user"] = "postgres"
        initdb = [programs / "initdb", "--no-sync", "-A", "trust", "-E", "UTF8", "-U", "stvith"]
        subprocess.run([*initdb, "--no-locale", "data"], check=True, **options)
        address = ["-h", "127.0.0.1", "-p", str(port)]
        command = [programs / "postgres", "-D", "data", "-F", "-k", folder, *address]
        ready = [programs / "pg_isready", "-q", "-U", "stvith", "-d", "postgres", *address]
        with running(command, stop=signal.SIGINT, **options):
            wait_until(lambda: subprocess.run(ready).returncode == 0, "PostgreSQL")
            yield f"postgres://stvith@127.0.0.1:{port}/postgres"
