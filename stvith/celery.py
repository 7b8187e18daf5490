"""The Celery app. Workers and beat start with `celery --app stvith.celery`."""

import gc
import os

from celery import Celery, signals

from stvith import pulses
from stvith.logs import context  # noqa: F401  (It listens to Celery's signals.)

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "stvith.settings")

app = Celery("stvith")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.steps["consumer"].add(pulses.WorkerPulse)
# The current app is kept for each thread, and the web server's threads queue tasks too.
app.set_default()


@signals.worker_before_create_process.connect
def _share_what_is_loaded(**_: object) -> None:
    """A collection would touch every object, so that each forked worker came to have a copy."""
    gc.freeze()
