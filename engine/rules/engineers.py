"""Fortifications and bridges (EN)."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence

from engine.model.base import Side, UnitId
from engine.model.forces import BridgeAttempt, Unit
from engine.model.hexes import Hex, hexside
from engine.model.intel import Works
from engine.model.orders import Build, Clear, Demolish, Emplace, Fortify, Order
from engine.model.settings import Rules
from engine.rules import experience
from engine.rules.table import Table
from engine.rules.wording import counted

Work = Fortify | Clear | Demolish | Build

_DIE = 6


def works_in(all_works: Iterable[Works], hex: Hex, side: Side) -> Works:
    return next((w for w in all_works if (w.hex, w.side) == (hex, side)), Works(hex, side))


def price(items: Mapping[str, int], rules: Rules) -> int:
    return sum(rules.engineers.prices[type] * count for type, count in items.items())


def points_of(works: Works, rules: Rules) -> int:
    return works.untyped + price(works.items, rules)


def fortifying_points(unit: Unit, works: Works, rules: Rules) -> int:
    """What the unit would add to the works in its hex (EN-2)."""
    room = max(0, rules.engineers.max_points - points_of(works, rules))
    return min(rules.engineers.fortify_points * unit.profile.full_squads, room)


def emplace(table: Table, orders: Sequence[Order]) -> None:
    """Give types to points that were dug earlier (EN-2)."""
    for order in orders:
        if isinstance(order, Emplace):
            unit = table.units[order.unit]
            _add(table, unit, 0, order.works)
            placed = counted(price(order.works, table.rules), "fortification point")
            table.tell_of(unit, "fortified", "EN-2", f"placed {placed}.")


def work(table: Table, orders: Iterable[Work], met_enemy: Collection[UnitId]) -> None:
    """It takes effect when movement ends (EN-1)."""
    for order in orders:
        unit = table.units.get(order.unit)
        if unit is None:
            continue
        if unit.withdrawn or unit.id in met_enemy:
            table.tell_of(unit, "no-work", "EN-1", "did no work: the enemy came next to it.")
        elif isinstance(order, Fortify):
            _fortify(table, unit, order)
        elif isinstance(order, Clear):
            _clear(table, unit, order)
        else:
            _try_bridge(table, unit, order)


def _fortify(table: Table, unit: Unit, order: Fortify) -> None:
    works = works_in(table.state.works, unit.hex, unit.side)
    points = fortifying_points(unit, works, table.rules)
    # Platoons that broke off may have taken diggers with them (MV-9).
    affordable = price(order.works, table.rules) <= points + works.untyped
    _add(table, unit, points, order.works if affordable else {})
    text = f"added {counted(points, 'point')} of fortifications to {table.board.named(unit.hex)}."
    table.tell_of(unit, "fortified", "EN-2", text)


def _add(table: Table, unit: Unit, points: int, items: Mapping[str, int]) -> None:
    works = works_in(table.state.works, unit.hex, unit.side)
    untyped = works.untyped + points - price(items, table.rules)
    _store(table, works, untyped, Counter(works.items) + Counter(items))


def _clear(table: Table, unit: Unit, order: Clear) -> None:
    """EN-3. The types that the player left out come last, and then points with no type."""
    rules = table.rules.engineers
    works = works_in(table.state.works, unit.hex, table.state.enemy_of(unit.side))
    items = Counter(works.items)
    effort = left = rules.clear_points * unit.profile.full_squads
    for type in (*order.types, *sorted(items)):
        cleared = min(items[type], left // rules.prices[type])
        items[type] -= cleared
        left -= cleared * rules.prices[type]
    untyped = min(left, works.untyped)
    _store(table, works, works.untyped - untyped, items)
    text = f"cleared {counted(effort - left + untyped, 'point')} of enemy fortifications."
    table.tell_of(unit, "cleared", "EN-3", text)


def _store(table: Table, old: Works, untyped: int, items: Counter[str]) -> None:
    kept = [works for works in table.state.works if works != old]
    if untyped or +items:
        kept.append(Works(old.hex, old.side, untyped, dict(sorted((+items).items()))))
    table.change(works=tuple(sorted(kept, key=lambda works: (works.hex, works.side))))


def _try_bridge(table: Table, unit: Unit, order: Demolish | Build) -> None:
    """EN-4."""
    rules, bridge = table.rules.engineers, hexside(unit.hex, order.hex)
    building = isinstance(order, Build)
    place = f"between {table.board.named(unit.hex)} and {table.board.named(order.hex)}"
    if (bridge in table.state.bridges) == building:
        table.tell_of(unit, "no-work", "EN-4", f"found its work {place} already done.")
        return
    attempt = BridgeAttempt("build" if building else "demolish", bridge)
    tries = unit.attempts.count(attempt)
    needed = experience.by_level(rules.bridge_roll, experience.unit_level(unit, table.rules))
    if table.dice.roll(_DIE, "EN-4", unit.id) - tries * rules.retry_bonus > needed:
        table.mark(unit, attempts=(*unit.attempts, attempt))
        text = f"failed to {attempt.mission} the bridge {place}. Another try will be easier."
        table.tell_of(unit, "bridge-failed", "EN-4", text)
        return
    table.change(bridges=tuple(sorted(set(table.state.bridges) ^ {bridge})))
    table.mark(
        unit,
        bridges_built=unit.bridges_built + building,
        bridges_demolished=unit.bridges_demolished + (not building),
    )
    done = "built" if building else "demolished"
    table.tell_of(unit, f"bridge-{done}", "EN-4", f"{done} the bridge {place}.")
