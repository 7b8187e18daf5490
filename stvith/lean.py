"""Keeping the web process small (docs/speed.md)."""

import ctypes
import gc
import os
import platform
import subprocess
import sys
from collections.abc import Sequence
from importlib import import_module

from django.core.management import CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

_UNUSED_BY_THE_API = ("django.contrib.postgres", "markdown", "pygments", "requests")
"""REST framework's options for model fields, its browsable pages and its test client: 16 MB."""
_M_ARENA_MAX, _M_MMAP_THRESHOLD = -8, -3
_LARGE_BLOCK = 128 * 1024


def import_rest_framework() -> None:
    _import_without("rest_framework.compat", _UNUSED_BY_THE_API)


def settle() -> None:
    """Call it once the site is loaded, and before any thread starts."""
    _share_one_heap()
    # What is loaded by now lives as long as the process, so no request should pay to walk it.
    gc.collect()
    gc.freeze()
    # Or the collector would wait for as much garbage as a quarter of all that.
    gc.collect()


def migrate() -> None:
    """In a child process, if there is anything to do: it leaves 25 MB behind."""
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        command = [sys.executable, "-P", "-m", "stvith", "migrate", "--verbosity", "0"]
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
        if subprocess.run(command, env=environment).returncode:
            raise CommandError("The database could not be brought up to date. The cause is above.")


def _share_one_heap() -> None:
    """glibc would give each thread a heap of its own, which stays as large as it has ever been."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_ARENA_MAX, 1)
        libc.mallopt(_M_MMAP_THRESHOLD, _LARGE_BLOCK)


def _import_without(module: str, options: Sequence[str]) -> None:
    """As if those were not installed. Whatever does use one can still import it."""
    hidden = [name for name in options if name not in sys.modules]
    # None in `sys.modules` is Python's own way to make an import fail.
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        import_module(module)
    finally:
        for name in hidden:
            del sys.modules[name]
