"""The naive reading of a case's three runs: supply, movement and battle."""

from fractions import Fraction
from itertools import pairwise

from tests.support.reference.world import NeedsADieError, World, around

LEVELS = ["full", "reduced", "half", "limited", "none"]
INITIATIVE = {"recon": 1, "motor": 2, "tank": 3, "tank-platoon": 3, "rifle": 5}


def outcome(case):
    world = World(case)
    result = {"supply": _supply, "movement": _movement, "battle": _battle}[case["run"]](world, case)
    return {
        "hex": {name: unit.hex for name, unit in world.everyone.items()},
        "withdrawn": sorted(unit.name for unit in world.units if unit.withdrawn),
        "sees": {side: world.sees(side) for side in ("us", "german")},
    } | result


def _supply(world, case):
    lines = {unit: world.has_supply_line(unit) for unit in world.units}
    for unit, has_line in lines.items():
        unit.supply = "full" if has_line else LEVELS[LEVELS.index(unit.supply) + 1]
        if unit.supply == "none":
            unit.hex = None
    return {"supply": {unit.name: unit.supply for unit in lines}, "refused": []}


def _pick(extreme, units):
    """By allowance, then strength."""
    weights = [(unit.allowance, unit.strength) for unit in units]
    if weights.count(extreme(weights)) > 1:
        raise NeedsADieError
    return units[weights.index(extreme(weights))]


def _movement(world, case):
    for unit in world.units:
        unit.withdrawn = False
    given = {world.everyone[name]: order["route"] for name, order in case["orders"].items()}
    routes = {unit: list(route) for unit, route in given.items() if world.is_route(unit, route)}
    entered, points = {unit: [] for unit in routes}, dict.fromkeys(routes, 0)
    for pulse in range(1, 13):
        ready = {}
        for unit, route in routes.items():
            if route and (unit.allowance == 12 or pulse % 2 == 0):
                cost = world.cost(unit, unit.hex, route[0])
                points[unit] = min(points[unit] + 1, cost)
                if points[unit] == cost or (pulse == 12 and not entered[unit]):
                    ready[unit] = route[0]
        pushed = {world.at(hex) for unit, hex in ready.items() if _pushes(unit, world.at(hex))}
        for unit in sorted(pushed, key=lambda unit: unit.seniority):
            world.retreat(unit)
            routes[unit] = []
            ready.pop(unit, None)
        movers = _movers(world, ready)
        for unit in movers:
            unit.hex, points[unit] = routes[unit].pop(0), 0
            entered[unit].append(pulse)
        world.retreat_again()
        for unit, hex in ready.items():
            holder = world.at(hex)
            blocked = holder and holder.side != unit.side and not _pushes(unit, holder)
            if world.in_zoc(unit.side, hex) if unit in movers else blocked:
                routes[unit] = []
    return {
        "entered": {unit.name: pulses for unit, pulses in entered.items()},
        "refused": sorted(unit.name for unit in given if unit not in entered),
    }


def _pushes(unit, holder):
    return holder and holder.side != unit.side and holder.detachment and unit.has_zoc


def _movers(world, ready):
    movers = set()
    for unit in ready:
        ring = [unit]
        while ring[-1] in ready and world.at(ready[ring[-1]]) not in ring:
            ring.append(world.at(ready[ring[-1]]))
        closed = ring[-1] in ready and ready[ring[-1]] == unit.hex
        if closed and {member.side for member in ring} == {unit.side}:
            movers.add(unit)
    for _ in ready:
        taken = {ready[unit] for unit in movers}
        for hex in set(ready.values()) - taken:
            if world.at(hex) is None or world.at(hex) in movers:
                movers.add(_pick(max, [unit for unit in ready if ready[unit] == hex]))
    return movers


def _is_legal(world, unit, mission, value):
    if not any(hex in around(unit.hex) for hex, _ in world.enemies(unit.side)):
        return False
    if mission == "withdraw":
        steps = list(pairwise([unit.hex, *value]))
        return world.is_route(unit, value) and (
            len(value) == 1 or sum(world.cost(unit, *step) for step in steps) <= unit.allowance / 2
        )
    if unit.detachment and world.in_zoc(unit.side, unit.hex):
        return False
    if mission == "defend_all":
        return all(world.is_route(unit, [hex]) and world.has_friend(unit, hex) for hex in value)
    able = not unit.withdrawn and unit.type not in ("artillery", "guns")
    return able and world.is_route(unit, [value]) and value in dict(world.enemies(unit.side))


def _battle(world, case):
    missions, refused = {"attack": {}, "defend_all": {}, "withdraw": {}}, []
    for name, order in case["orders"].items():
        [(mission, value)] = order.items()
        if _is_legal(world, world.everyone[name], mission, value):
            missions[mission][world.everyone[name]] = value
        else:
            refused.append(name)
    starts = {unit: unit.hex for unit in world.units}
    targets = {unit: world.at(hex) for unit, hex in missions["attack"].items()}
    _withdraw(world, missions["withdraw"])
    aims = {unit: target for unit, target in targets.items() if target.hex == starts[target]}
    assaults = {}
    for unit in _going_ahead(aims):
        assaults.setdefault(aims[unit].hex, []).append(unit)
    battles = {}
    for hex, assault in assaults.items():
        holder, crossing = world.at(hex), all(world.river(unit.hex, hex) for unit in assault)
        helpers = [
            unit
            for unit, hexes in missions["defend_all"].items()
            if unit.hex == starts[unit] and unit.hex not in assaults and unit.side == holder.side
            if [listed for listed in hexes if listed in assaults][:1] == [hex]
        ]
        battles[hex] = {
            "type": "meeting" if holder in targets else "river-crossing" if crossing else "attack",
            holder.side: sorted(unit.name for unit in (holder, *helpers)),
            assault[0].side: sorted(unit.name for unit in assault),
        }
    _apply_results(world, battles, assaults, case.get("results", {}))
    return {"battles": battles, "refused": sorted(refused)}


def _withdraw(world, routes):
    cornered = [u for u in world.units if u.detachment and world.in_zoc(u.side, u.hex)]
    leaving = {*routes, *cornered}
    for unit in leaving:
        unit.withdrawn = True
    for unit in sorted(leaving, key=lambda unit: (INITIATIVE.get(unit.type, 6), unit.seniority)):
        end = unit.hex
        for hex in routes.get(unit, []):
            if not world.is_open(unit, hex):
                break
            end = hex
        if world.at(end) or world.in_zoc(unit.side, end):
            world.retreat(unit, end)
        else:
            unit.hex = end
    world.retreat_again()


def _going_ahead(aims):
    goes = {}
    while unsettled := [unit for unit in aims if unit not in goes]:
        for unit in unsettled:
            threats = [goes.get(other) for other in aims if aims[other] is unit]
            if True in threats or None not in threats:
                goes[unit] = True not in threats
        if not any(unit in goes for unit in unsettled):
            ring = unsettled[:1]
            while aims[ring[-1]] not in ring:
                ring.append(aims[ring[-1]])
            goes[_pick(min, ring)] = False
    return [unit for unit in goes if goes[unit]]


def _beaten(type, attacker, defender, result):
    """The side that must retreat, if any."""
    if "morale" not in result:
        return result.get("conceded") or result["surrendered"]
    morale, flags = result["morale"], result.get("flags", {"us": 0, "german": 0})
    if type != "meeting":
        needed = int(Fraction(167, 100) * morale[defender] + Fraction(1, 2))
        broken = morale[defender] <= 40 or morale[attacker] >= needed
        return defender if morale[attacker] > morale[defender] and broken else None
    scores = flags if min(morale.values()) >= 75 or morale["us"] == morale["german"] else morale
    return None if scores["us"] == scores["german"] else min(scores, key=scores.get)


def _apply_results(world, battles, assaults, results):
    for hex, result in results.items():
        battle, attacker, defender = battles[hex], assaults[hex][0].side, world.at(hex).side
        loser = _beaten(battle["type"], attacker, defender, result)
        drawn = loser is None and battle["type"] == "meeting"
        battle["winner"] = None if drawn else attacker if loser == defender else defender
        if loser == defender:
            world.advancing[hex] = min(assaults[hex], key=lambda unit: unit.seniority)
        for name in battle.get(loser, []):
            world.everyone[name].withdrawn = True
            if "surrendered" in result:
                world.everyone[name].hex = None
    world.retreat_again()
    for hex, unit in world.advancing.items():
        unit.hex = hex
    world.advancing = {}
