"""Real threads, each with its own connection. test_production.py repeats these on PostgreSQL."""

import threading
import time

import pytest

from campaign import turns
from campaign.models import Campaign, Step
from tests.support.races import at_once

pytestmark = pytest.mark.django_db(transaction=True)

RIVALS = 4


@pytest.fixture(autouse=True)
def dawdling_writers(monkeypatch):
    """Between reading a step and saving it, so that with no lock every rival would get in."""
    save = Step.save

    def slow_save(step, **options):
        time.sleep(0.05)
        save(step, **options)

    monkeypatch.setattr(Step, "save", slow_save)


def test_advancing_at_once_makes_one_step(game):
    def click_and_resolve():
        turns.resolve(turns.advance(game.campaign, 1).pk)
        return "advanced"

    assert sorted(at_once(*[click_and_resolve] * RIVALS)) == ["advanced"] + ["late"] * (RIVALS - 1)
    assert game.campaign.steps.count() == 2


def test_workers_given_the_same_job_make_one_step(game):
    step = turns.advance(game.campaign, 1)
    at_once(*[lambda: turns.resolve(step.pk)] * RIVALS)
    steps = game.campaign.steps.order_by("number").values_list("status", "failure")
    assert list(steps) == [("resolved", ""), ("open", "")]


def test_a_write_in_hand_is_finished_before_the_step_closes(game):
    writing = threading.Event()

    def write():
        with turns.open_step(game.campaign, 1):
            writing.set()
            time.sleep(0.3)
            Campaign.objects.update(name="Written")

    def close():
        writing.wait()
        turns.advance(game.campaign, 1)
        return Campaign.objects.get().name

    assert at_once(write, close) == [None, "Written"]
