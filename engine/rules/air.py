"""Air missions (AR)."""

from collections import Counter
from collections.abc import Mapping, Sequence

from engine.model.base import Side
from engine.model.forces import Unit
from engine.model.hexes import Hex
from engine.model.intel import AirReport
from engine.model.orders import AirOrder, GroundAttack, Intercept, Interdict, Order, Reconnoiter
from engine.model.scenario import Sorties
from engine.model.state import Sortie, State
from engine.rules import interdiction, sight
from engine.rules.table import Table
from engine.rules.wording import counted, listed


def sorties_of(state: State, side: Side) -> Sorties:
    """A side learns them as the air step opens (AR-1)."""
    if state.step != "air":
        return Sorties()
    grants = [g.sorties for g in state.schedule.air if (g.turn, g.side) == (state.turn, side)]
    return Sorties(
        sum(grant.fighter_bombers for grant in grants),
        sum(grant.reconnaissance for grant in grants),
    )


def begin(table: Table) -> None:
    for side in table.sides:
        sorties = sorties_of(table.state, side)
        fighters = counted(sorties.fighter_bombers, "fighter-bomber mission")
        text = f"The sky is clear: {fighters}, and {sorties.reconnaissance} for reconnaissance."
        table.tell(side, "sorties", "AR-1", text)


def fly(table: Table, orders: Mapping[Side, Sequence[Order]]) -> None:
    missions = {s: [o for o in orders[s] if isinstance(o, AirOrder)] for s in table.sides}
    for side in table.sides:
        enemy = table.state.enemy_of(side)
        removed = _intercepted(table, enemy, missions[enemy], missions[side])
        for mission in missions[side]:
            _fly(table, side, mission, intercepted=mission in removed)


def name_of(mission: AirOrder) -> str:
    kind = "Reconnaissance" if isinstance(mission, Reconnoiter) else "Fighter-bomber"
    return f"{kind} mission {mission.mission}"


def _intercepted(
    table: Table, side: Side, own: Sequence[AirOrder], enemy: Sequence[AirOrder]
) -> list[AirOrder]:
    """AR-2. Only the GM learns the score: it would tell what the enemy flew (IN-3)."""
    odds, kills = table.rules.air, 0
    for mission in own:
        if isinstance(mission, Intercept):
            roll = table.dice.roll(100, "AR-2", side, mission.mission)
            kills += (roll <= odds.intercept_two) + (
                roll <= odds.intercept_two + odds.intercept_one
            )
    targets = [mission for mission in enemy if not isinstance(mission, Intercept)]
    removed = sorted(targets, key=lambda m: table.dice.lot("AR-2", "draw", side, m.slot))[:kills]
    for mission in removed:
        text = f"The {table.state.armies[side].name} intercepted {name_of(mission).lower()}."
        table.tell(None, "interception", "AR-2", text)
    return removed


def _fly(table: Table, side: Side, mission: AirOrder, *, intercepted: bool) -> None:
    name, named = name_of(mission), table.board.named
    if isinstance(mission, GroundAttack):
        # Its side is not told whether it will come (AR-4), so not that it was intercepted.
        text = f"{name} took off to attack {named(mission.hex)}."
        table.tell(side, "ground-attack", "AR-4", text, hex=mission.hex)
        if not intercepted:
            table.change(ground_attacks=(*table.state.ground_attacks, Sortie(side, mission.hex)))
    elif intercepted:
        table.tell(side, "intercepted", "AR-2", f"{name} was intercepted.")
    elif isinstance(mission, Interdict):
        success = table.dice.chance(table.rules.air.interdiction, "AR-3", mission.hex, side, name)
        text = f"{name} {'interdicted' if success else 'failed to interdict'} {named(mission.hex)}."
        table.tell(side, "interdiction", "AR-3", text, hex=mission.hex)
        if success:
            interdiction.interdict(table, side, mission.hex)
    elif isinstance(mission, Reconnoiter):
        _reconnoiter(table, side, mission)
    else:
        table.tell(side, "interception", "AR-2", f"{name} flew interception.")


def _reconnoiter(table: Table, side: Side, mission: Reconnoiter) -> None:
    """AR-5."""
    odds, name = table.rules.air, name_of(mission)
    for hex in mission.hexes:
        enemy, place = table.enemy_at(side, hex), table.board.named(hex)
        flak = enemy is not None and any(table.catalogue[e.type].flak for e in enemy.elements)
        risk = odds.recon_loss_to_flak if flak else odds.recon_loss
        if table.dice.chance(risk, "AR-5", "loss", hex, side, mission.mission):
            table.tell(side, "aircraft-lost", "AR-5", f"{name} was lost over {place}.", hex=hex)
            return
        roll = table.dice.roll(100, "AR-5", "sighting", hex, side, mission.mission)
        found = _sighting(table, hex, enemy, roll) if enemy else None
        if found:
            table.remember(side, air_reports=(*table.intel[side].air_reports, found))
        text = f"{name} over {place}: {found.text if found else 'nothing seen'}."
        table.tell(side, "air-report", "AR-5", text, hex=hex)


def _sighting(table: Table, hex: Hex, enemy: Unit, roll: int) -> AirReport | None:
    odds = table.rules.air
    if roll <= odds.recon_exact:
        names = Counter(table.catalogue[element.type].name for element in enemy.elements)
        make_up = listed(f"{count} × {name}" for name, count in sorted(names.items()))
        return AirReport(hex, "exact", make_up)
    if roll <= odds.recon_exact + odds.recon_size:
        return AirReport(hex, "size", f"an enemy {sight.identity_of(enemy).size}")
    if roll <= odds.recon_exact + odds.recon_size + odds.recon_presence:
        return AirReport(hex, "presence", "enemy present")
    return None
