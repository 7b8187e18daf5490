"""Celery's jobs. They take ids, and are safe to run twice."""

from celery import shared_task

from campaign import deadlines, turns


@shared_task
def resolve_step(step_id: int) -> None:
    turns.resolve(step_id)


@shared_task
def review_step(step_id: int) -> None:
    deadlines.review(step_id)


@shared_task
def sweep() -> None:
    deadlines.sweep()
    turns.requeue_lost()
