"""Names that programs may have been written against, and that the site itself no longer calls."""

import pkgutil

import pytest

import engine
from bench import rows
from bench.arena import FIELD, rifles
from tactics.auto.lineup import line_up
from tactics.auto.luck import Luck
from tactics.auto.troops import Targets, Troops


@pytest.mark.parametrize(
    ("kept", "same"),
    [
        ("club.api.base:Endpoint", "orders.api.base:Endpoint"),
        ("club.accounts.throttling:TokenView", "club.api.account:SignIn"),
        ("battles.spreadsheets.tables:MAX_UNPACKED", "documents.zips:MAX_UNPACKED"),
        ("battles.spreadsheets.tables:MAX_COLUMNS", "documents.tables.cells:MAX_COLUMNS"),
    ],
)
def test_a_name_that_moved_is_still_found_where_it_was(kept, same):
    assert pkgutil.resolve_name(kept) is pkgutil.resolve_name(same)


@pytest.fixture
def lineup():
    state = rifles(1)
    fight = engine.engagement(state, FIELD, None)
    return line_up(fight.attacker, fight.defender, state.rules)


def test_targets_can_be_added_and_drawn_one_at_a_time(lineup):
    piece, targets = min(lineup.waves.items())[1][0], Targets()
    targets.add(3, piece)
    targets.add(index=7, piece=piece)
    luck = Luck(1)
    assert {targets.draw(luck) for _ in range(50)} == {3, 7}


def test_troops_enter_from_any_iterable_and_give_their_fire_as_a_pair(lineup):
    wave, troops = min(lineup.waves.items())[1], Troops(lineup, Luck(1))
    troops.enter(iter(wave))
    fire = sum(piece.against_men * piece.element.men for piece in wave)
    assert troops.present
    assert troops.against_men == [pytest.approx(fire), 0]


def test_a_benchmark_is_taken_by_its_name(monkeypatch):
    row = rows.Row("Easy", "1 ms", "", "1 ms", "2 ms", True)
    monkeypatch.setattr("bench.battle.measure", lambda: row)
    assert rows.take("battle")[:-1] == ("Easy", "1 ms", "", "1 ms", "2 ms", "yes")
