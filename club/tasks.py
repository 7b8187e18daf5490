from celery import shared_task

from club import holidays


@shared_task
def sweep_holidays() -> None:
    holidays.sweep()
