"""The Celery app. Workers and beat start with `celery --app stvith.celery`."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "stvith.settings")

app = Celery("stvith")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# The current app is kept for each thread, and the web server's threads queue tasks too.
app.set_default()
