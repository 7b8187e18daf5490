"""Real threads, each with its own connection."""

import time

import pytest

from battles import services
from battles.models import Fight
from battles.services import settling
from campaign import turns
from campaign.models import Step
from engine.model.battles import Result, SideResult
from tests.support.fights import fight_in
from tests.support.races import at_once

pytestmark = pytest.mark.django_db(transaction=True)


def losing(men):
    return Result({"german": SideResult(50), "us": SideResult(60, totals={"us-a": men})})


def test_two_who_ask_first_get_the_same_fights(embattled):
    Fight.objects.all().delete()
    key = embattled.step.pk
    first, second = at_once(*[lambda: services.fights_of(Step.objects.get(pk=key))] * 2)
    assert first == second == list(Fight.objects.all())
    assert len(first) == 2


def test_two_confirmations_at_once_make_one_result(embattled, german, american):
    german.report(morale="80"), american.report(morale="30")
    at_once(german.confirm, american.confirm)
    assert fight_in(embattled).remarks.filter(text__contains="has its result").count() == 1


@pytest.mark.parametrize(("filing_wait", "close_wait"), [(0, 0.1), (0.1, 0)])
def test_a_result_that_races_the_close_is_applied_or_refused(
    embattled, monkeypatch, filing_wait, close_wait
):
    services.file_result(fight_in(embattled), losing(1), by=None)
    services.settle(services.fights_of(embattled.step))
    fight, step, keep = fight_in(embattled), embattled.step, settling.keep
    monkeypatch.setattr(settling, "keep", lambda *kept: (time.sleep(0.3), keep(*kept)))

    def file():
        time.sleep(filing_wait)
        services.file_result(fight, losing(20), by=None)
        return "taken"

    def close():
        time.sleep(close_wait)
        turns.resolve(turns.advance(embattled.campaign, step.number).pk)

    answer, _ = at_once(file, close)
    assert (answer, embattled.state.units["us-a"].profile.men) in [("taken", 78), ("late", 97)]
