"""The peak memory of a real server's web process, over the session in `bench.session`."""

import re
from contextlib import AbstractContextManager
from pathlib import Path

import psutil

from bench import hosts
from bench.rows import Row, UnavailableError

GOAL_BYTES = 150_000_000


def embedded() -> Row:
    return _measure("`serve`, with its worker", hosts.embedded())


def production() -> Row:
    return _measure("the larger gunicorn worker", hosts.production())


def _measure(name: str, hosting: AbstractContextManager[hosts.Host]) -> Row:
    if not psutil.LINUX:
        raise UnavailableError("Only Linux tells another process's peak memory.")
    with hosting as host:
        # Django reads the environment as it starts, so only now.
        from bench.session import Session

        session, drawing = Session(host.url), 0
        idle = max(map(_peak, host.web))
        for part in (session.read_the_map, session.play_a_turn, session.export, session.browse):
            part()
            drawing = max([drawing, *(_peak(c) for web in host.web for c in web.children())])
        peak = max(map(_peak, host.web))
    return Row(
        f"Web process ({name}), over {session.requests} requests",
        f"{peak / 1e6:.0f} MB; a drawing process {drawing / 1e6:.0f} MB",
        f"at its start: {idle / 1e6:.0f} MB",
        f"{peak / 1e6:.0f} MB",
        f"{GOAL_BYTES / 1e6:.0f} MB",
        peak <= GOAL_BYTES,
    )


def _peak(process: psutil.Process) -> int:
    """The most that it has ever had resident, shared pages included. 0 if it has ended."""
    found = re.search(r"VmHWM:\s*(\d+) kB", Path(f"/proc/{process.pid}/status").read_text())
    return int(found[1]) * 1024 if found else 0
