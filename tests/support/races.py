"""Jobs that start together, each in a thread with its own connection."""

import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from campaign import turns


def at_once(*jobs):
    start = threading.Barrier(len(jobs))

    def run(job):
        start.wait()
        try:
            return job()
        except turns.LateError:
            return "late"
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))
