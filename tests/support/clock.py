"""A clock that moves, with beat and a worker that run in this thread."""

import datetime
from contextlib import contextmanager
from unittest.mock import patch

import time_machine
from celery.canvas import Signature

from campaign import deadlines, tasks
from stvith.celery import app

START = datetime.datetime(2030, 3, 29, 12, tzinfo=datetime.UTC)
"""Europe's clocks go forward a day and a half later."""


class Clock:
    """For tests with `transactional_db`, in which a commit really queues its jobs."""

    def __init__(self, traveller, jobs):
        self._traveller, self.jobs = traveller, jobs

    def work(self):
        while self.jobs:
            name, arguments = self.jobs.pop(0)
            if not name.startswith("notices."):
                app.tasks[name](*arguments)

    def sweep(self):
        tasks.sweep()
        self.work()

    def run(self, **length):
        """Time passes with the site up: one sweep stands for all those on the way."""
        self.jump(**length)
        with patch.object(deadlines, "OUTAGE", datetime.timedelta.max):
            self.sweep()

    def jump(self, **length):
        """Time passes with no sweep."""
        self._traveller.shift(datetime.timedelta(**length))


@contextmanager
def moving_clock():
    jobs = []
    app.loader.import_default_modules()
    with (
        time_machine.travel(START, tick=False) as traveller,
        patch.object(
            Signature, "delay", lambda job, *arguments: jobs.append((job.task, arguments))
        ),
    ):
        clock = Clock(traveller, jobs)
        clock.sweep()
        yield clock
