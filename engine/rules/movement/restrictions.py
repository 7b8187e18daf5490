"""A scenario's limits on where commands may go (MV-12)."""

from engine.rules.table import Table


def ask_for_leave(table: Table) -> None:
    """One roll a turn, as the movement step opens. Leave once given stays."""
    turn, still_bound = table.state.turn, []
    for restriction in table.state.restrictions:
        chance, name = dict(restriction.leave).get(turn, 0), restriction.name
        if table.dice.chance(chance, "MV-12", name):
            table.tell(restriction.side, "leave", "MV-12", f"{name} has leave to pull back.")
        else:
            still_bound.append(restriction)
            if chance:
                table.tell(restriction.side, "no-leave", "MV-12", f"{name} must stay put for now.")
    table.change(restrictions=tuple(still_bound))


def lift_expired(table: Table) -> None:
    restrictions, turn = table.state.restrictions, table.state.turn
    for restriction in restrictions:
        if restriction.until <= turn:
            text = f"{restriction.name} no longer needs leave to pull back."
            table.tell(restriction.side, "leave", "MV-12", text)
    table.change(restrictions=tuple(r for r in restrictions if r.until > turn))
