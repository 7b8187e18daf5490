"""The entry point for a WSGI server. With no Redis, the process runs its own jobs."""

import atexit
import gc
import os
from contextlib import ExitStack
from importlib import import_module

from django.conf import settings
from django.core.wsgi import get_wsgi_application

from stvith.jobs import embedded_jobs
from stvith.lean import share_one_heap

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "stvith.settings")

share_one_heap()
application = get_wsgi_application()
import_module(settings.ROOT_URLCONF)
# What is loaded by now lives as long as the process, so no request should pay to walk it.
gc.freeze()

if not settings.REDIS_URL:
    _jobs = ExitStack()
    _jobs.enter_context(embedded_jobs())
    atexit.register(_jobs.close)
