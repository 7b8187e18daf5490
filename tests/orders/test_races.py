"""Real threads, each with its own connection."""

import time

import pytest

from campaign import turns
from engine.model.orders import Move
from orders import services
from orders.models import GivenOrder
from tests.support.races import at_once

pytestmark = pytest.mark.django_db(transaction=True)

ORDER = Move("own-tanks", ("B5",))


@pytest.fixture(autouse=True)
def dawdling_writers(monkeypatch):
    """Between checking an order and storing it, so that with no lock the close would get in."""
    checked = services._checked

    def slowly(*arguments):
        time.sleep(0.3)
        return checked(*arguments)

    monkeypatch.setattr(services, "_checked", slowly)


@pytest.mark.parametrize(("order_wait", "close_wait"), [(0, 0.05), (0, 0), (0.05, 0)])
def test_an_order_that_races_the_close_is_in_the_turn_or_refused(drill, order_wait, close_wait):
    player = drill.play_to("movement").player("own-first")

    def order():
        time.sleep(order_wait)
        services.give(player, step=player.step.number, orders=[ORDER])
        return "taken"

    def close():
        time.sleep(close_wait)
        turns.resolve(turns.advance(drill.campaign, player.step.number).pk)

    answer, _ = at_once(order, close)
    assert (answer, drill.state.units["own-tanks"].hex) in [("taken", "B5"), ("late", "B6")]


def test_the_same_order_sent_twice_at_once_is_stored_once(drill):
    player = drill.play_to("movement").player("own-first")
    at_once(*[lambda: services.give(player, step=player.step.number, orders=[ORDER])] * 2)
    assert [row.order for row in GivenOrder.objects.all()] == [ORDER]
