from celery import shared_task

from notices import delivery


@shared_task
def deliver() -> None:
    """Queued with each event, and by beat for retries and digests. Safe to run twice."""
    if delivery.deliver_due():
        deliver.delay()
