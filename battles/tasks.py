from celery import shared_task

from battles.services import clock


@shared_task
def sweep() -> None:
    clock.sweep()
