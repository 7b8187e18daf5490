"""The site: its settings, URLs, Celery app and command line."""
