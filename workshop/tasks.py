from celery import shared_task

from workshop import balance


@shared_task
def play_balance_game(run_id: int) -> None:
    balance.play_next(run_id)
