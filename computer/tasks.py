"""Celery's jobs. They take ids, and are safe to run twice."""

from celery import shared_task

from computer import seats


@shared_task
def give_orders(step_id: int) -> None:
    seats.give_orders(step_id)


@shared_task
def sweep() -> None:
    seats.queue_lost()
