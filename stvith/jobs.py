"""A real Celery worker and beat in this process, for a site that runs as one process."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from celery import beat
from celery.worker import WorkController
from celery.worker import state as worker_state

from stvith.celery import app

_PATIENCE_SECONDS = 30


@contextmanager
def embedded_jobs() -> Iterator[None]:
    """Run jobs until the block ends, then let the one in hand finish."""
    worker = WorkController(
        app=app,
        pool="solo",
        concurrency=1,
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    )
    working = threading.Thread(target=worker.start, name="worker", daemon=True)
    clock = beat.Service(app, max_interval=1, scheduler_cls=app.conf.beat_scheduler)
    ticking = threading.Thread(target=clock.start, name="beat", daemon=True)
    working.start()
    ticking.start()
    try:
        yield
    finally:
        clock.stop()
        # The exit code that a signal would set, which ends the worker's loop.
        worker_state.should_stop = 0  # type: ignore[assignment]
        ticking.join(_PATIENCE_SECONDS)
        working.join(_PATIENCE_SECONDS)
        worker_state.should_stop = None
