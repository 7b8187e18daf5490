"""Random cases in the base format, crowded enough that units get in each other's way."""

from tests.support.reference.steps import LEVELS, outcome
from tests.support.reference.world import HEXES, SOURCE_COLUMN, around, gap, place

TYPES = ["rifle"] * 4 + ["motor", "tank"] * 2 + ["tank-platoon", "recon", "artillery", "guns"]
MORALES = [0, 20, 39, 40, 41, 45, 50, 60, 68, 69, 74, 75, 76, 83, 84, 100]


def random_case(rng, run):
    centre = rng.choice(HEXES)
    radius = 12 if run == "supply" else rng.randint(2, 4)
    area = [hex for hex in HEXES if gap(hex, centre) <= radius]
    hexes = rng.sample(area, min(len(area), rng.randint(2, 14)))
    units = {f"u{number}": _unit(rng, hex, centre) for number, hex in enumerate(hexes)}
    case = {"id": "random", "run": run, "map": _map(rng, area), "units": units, "orders": {}}
    for name, unit in units.items():
        if run != "supply" and rng.random() < 0.8:
            case["orders"][name] = (_move if run == "movement" else _mission)(rng, unit, units)
    if run == "battle":
        battles = outcome(case)["battles"]
        case["results"] = {hex: _result(rng) for hex in sorted(battles) if rng.random() < 0.9}
    return case


def _walk(rng, hex, length, favored=()):
    route = [hex]
    for _ in range(length):
        near = around(route[-1])
        route.append(rng.choice(near + [hex for hex in near if hex in favored] * 2))
    return route


def _road_home(rng, hex):
    road, edge = [hex], SOURCE_COLUMN[rng.choice(["us", "german"])]
    while away := abs(place(road[-1])[1] - edge):
        road.append(rng.choice([h for h in around(road[-1]) if abs(place(h)[1] - edge) < away]))
    return road


def _map(rng, area):
    map = {key: rng.sample(area, len(area) // 6) for key in ("heavy", "ridge", "interdicted")}
    map["roads"] = [_walk(rng, rng.choice(area), 12) for _ in range(rng.randint(0, 5))]
    map["roads"] += [_road_home(rng, rng.choice(area)) for _ in range(rng.randint(0, 3))]
    if rng.random() < 0.6:
        bank = min(11, place(rng.choice(area))[1])
        map["river"] = {"name": rng.choice(["Our", "Amel"]), "east_of": bank}
        west = [hex for hex in HEXES if place(hex)[1] == bank]
        sites = [[a, b] for a in west for b in around(a) if place(b)[1] > bank]
        map["bridges"] = [
            {"between": site, "supply": rng.random() < 0.5, "standing": rng.random() < 0.7}
            for site in rng.sample(sites, rng.randint(0, 8))
        ]
    return map


def _unit(rng, hex, centre):
    """Most stand on their own side of the centre, so that there are lines to fall back through."""
    western = (place(hex)[1] <= place(centre)[1]) == (rng.random() < 0.8)
    unit = {"side": "us" if western else "german", "type": rng.choice(TYPES), "hex": hex}
    if unit["type"] in ("rifle", "motor"):
        unit["squads"] = rng.choice([1, 2, 2, *range(3, 13)])
    return unit | {"supply": rng.choice(LEVELS[:-1]), "withdrawn": rng.random() < 0.08}


def _move(rng, unit, units):
    held = [other["hex"] for other in units.values()]
    route = _walk(rng, unit["hex"], rng.randint(1, 8), held)[1:]
    return {"route": route + [rng.choice([*HEXES, "J1", "A13"])] * (rng.random() < 0.04)}


def _mission(rng, unit, units):
    near = [other for other in units.values() if other["hex"] in around(unit["hex"])]
    stray = [rng.choice(around(unit["hex"]))]
    friends = [other["hex"] for other in near if other["side"] == unit["side"]] or stray
    enemies = [other["hex"] for other in near if other["side"] != unit["side"]] or stray
    attack = {"attack": rng.choice(enemies)}
    defend_all = {"defend_all": rng.choices(friends, k=rng.randint(1, 3))}
    withdraw = {"withdraw": _walk(rng, unit["hex"], rng.choice([1, 1, 2, 3]), friends)[1:]}
    return rng.choice([attack, attack, attack, defend_all, withdraw])


def _result(rng):
    if rng.random() < 0.2:
        return {rng.choice(["conceded", "surrendered"]): rng.choice(["us", "german"])}
    return {
        "morale": {side: rng.choice(MORALES) for side in ("us", "german")},
        "flags": {side: rng.randint(0, 2) for side in ("us", "german")},
    }
