"""Changing the numbers of the rules between two turns (PL-5)."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from engine.model.offers import Refused
from engine.model.settings import Rules
from engine.rules import units
from engine.rules.table import Table

Setting = int | list[int]


def effective_turn(passed_in: int) -> int:
    """That of the second organization phase after the vote. One under way does not count."""
    return passed_in + 2


def settings_of(rules: Rules) -> dict[str, Setting]:
    """Every number, by a name such as `movement.foot.road`."""
    return _flattened(msgspec.json.decode(msgspec.json.encode(rules)), "")


def amended(rules: Rules, changes: Mapping[str, Setting]) -> Rules:
    """Raises Refused, naming a setting that does not exist or cannot take its value."""
    known, tree = settings_of(rules), msgspec.json.decode(msgspec.json.encode(rules))
    for name, value in changes.items():
        if name not in known:
            raise Refused("PL-5", f"There is no setting called {name}.")
        *groups, leaf = name.split(".", 2)
        branch = tree
        for group in groups:
            branch = branch[group]
        branch[leaf] = value
        try:
            rules = msgspec.convert(tree, Rules)
        except msgspec.ValidationError as error:
            wanted = str(error).partition(" - at")[0].replace("`", "").lower()
            raise Refused("PL-5", f"{name} cannot be {value}: {wanted}.") from error
    return rules


def enact(table: Table, rules: Rules) -> None:
    """Profiles follow from the rules, so each is worked out again, for units yet to come too."""
    before = settings_of(table.rules)
    table.rules = rules
    table.change(rules=rules)
    for unit in table.each():
        table.put(units.reshaped(table, unit, unit.platoons))
    schedule = table.state.schedule
    arrivals = (
        replace(a, unit=units.reshaped(table, a.unit, a.unit.platoons)) for a in schedule.arrivals
    )
    table.change(schedule=replace(schedule, arrivals=tuple(arrivals)))
    for name, value in sorted(settings_of(rules).items()):
        if value != before.get(name):
            text = f"By amendment, {name} is now {value}, and was {before.get(name)}."
            table.announce("amendment", "PL-5", text)


def _flattened(tree: dict[str, Any], prefix: str) -> dict[str, Setting]:
    found: dict[str, Setting] = {}
    for key, value in tree.items():
        name = f"{prefix}{key}"
        found |= _flattened(value, f"{name}.") if isinstance(value, dict) else {name: value}
    return found
