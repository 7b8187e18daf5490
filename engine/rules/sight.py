"""What each side sees and remembers (IN)."""

from msgspec.structs import replace

from engine.model.base import Side
from engine.model.forces import Unit
from engine.model.hexes import Hex, hexes_of, position
from engine.model.intel import Contact, Identity
from engine.model.state import State
from engine.model.view import View
from engine.rules.table import Table
from engine.rules.wording import counted, listed


def watched(world: State | View, side: Side) -> set[Hex]:
    """The hexes in which the side would detect an enemy."""
    near = world.board.discs(world.rules.sight.detect)
    return set[Hex]().union(*(near[u.hex] for u in world.units.values() if u.side == side))


def identity_of(unit: Unit) -> Identity:
    profile = unit.profile
    return Identity(
        unit.name,
        unit.label,
        unit.kind,
        "detachment" if profile.detachment else "company",
        profile.squads,
        profile.vehicles,
        profile.guns,
        unit.withdrawn,
    )


def look(table: Table) -> None:
    """Bring both sides' memory up to date with what they see now (IN-2)."""
    for side in table.sides:
        _look_for_enemies(table, side)
        _look_at_bridges(table, side)
        _look_at_works(table, side)
        _look_at_objectives(table, side)


def report_contacts(table: Table) -> None:
    """Name the enemies that are identified now, and were not as the step opened."""
    for side in table.sides:
        before = table.opening.intel[side].contacts.values()
        known = {c.identity.name for c in before if c.identity and c.current}
        for contact in sorted(table.intel[side].contacts.values(), key=lambda c: position(c.hex)):
            if contact.current and (who := contact.identity) and who.name not in known:
                text = f"Identified in {table.board.named(contact.hex)}: {_described(who)}."
                table.tell(side, "contact", "IN-1", text, hex=contact.hex)


def _described(who: Identity) -> str:
    counts = ((who.squads, "squad"), (who.vehicles, "vehicle"), (who.guns, "gun"))
    seen = [counted(*count) for count in counts if count[0]]
    return f"{who.name}, {who.kind} {who.size}" + (f" with {listed(seen)}" if seen else "")


def _look_for_enemies(table: Table, side: Side) -> None:
    """Contacts are taken in map order, so that nothing ties one to an earlier one (IN-1)."""
    radii, before, turn = table.rules.sight, table.intel[side].contacts, table.state.turn
    nearness = table.nearness
    seen = nearness.enemies(side, radii.detect)
    close = set(nearness.among(seen, side, radii.identify))
    contacts, changed = {}, []
    for hex in seen:
        unit = table.at[hex]
        identity = identity_of(unit) if hex in close else None
        contacts[hex] = contact = Contact(hex, unit.profile.vehicles > 0, identity, turn)
        if contact != before.get(hex):
            changed.append(hex)
    lost = [hex for hex in before if hex not in contacts]
    empty = set(nearness.among(lost, side, radii.detect))
    for hex in lost:
        old = before[hex]
        if hex not in empty:
            contacts[hex] = replace(old, current=False) if old.current else old
        if old.current:
            changed.append(hex)
    if changed or len(contacts) != len(before):
        table.remember(side, contacts=dict(sorted(contacts.items())))
    for hex in sorted(changed):
        _record(table, side, hex, contacts.get(hex))


def _record(table: Table, side: Side, hex: Hex, contact: Contact | None) -> None:
    if contact is None or not contact.current:
        kind, text = "gone", ""
    elif contact.identity:
        kind, text = "identified", contact.identity.name
    else:
        kind, text = "detected", "Vehicles" if contact.has_vehicles else "Troops"
    table.tell(side, kind, "IN-1", text, hex=hex, minor=True)


def _look_at_bridges(table: Table, side: Side) -> None:
    """IN-3."""
    if table.intel[side].bridges == table.state.bridges:
        return
    known = set(table.intel[side].bridges)
    for bridge in sorted(known.symmetric_difference(table.state.bridges)):
        banks = hexes_of(bridge)
        if table.nearness.among(banks, side, table.rules.sight.bridges):
            news = "The bridge is down" if bridge in known else "A bridge stands"
            text = f"{news} between {listed(map(table.board.named, banks))}."
            table.tell(side, "bridge", "IN-3", text, hex=banks[0])
            known ^= {bridge}
            table.remember(side, bridges=tuple(sorted(known)))


def _look_at_works(table: Table, side: Side) -> None:
    """IN-3."""
    known = table.intel[side].works
    if known == table.state.works:
        return
    radius, nearness = table.rules.sight.fortifications, table.nearness
    seen = [works for works in table.state.works if nearness.is_near(works.hex, side, radius)]
    for works in seen:
        if works.side != side and works not in known:
            text = f"The enemy has fortified {table.board.named(works.hex)}."
            table.tell(side, "works", "IN-3", text, hex=works.hex)
    unseen = [works for works in known if not nearness.is_near(works.hex, side, radius)]
    table.remember(side, works=tuple(sorted(seen + unseen, key=lambda w: (w.hex, w.side))))


def _look_at_objectives(table: Table, side: Side) -> None:
    for objective in table.state.objectives:
        hex, intel = objective.hex, table.intel[side]
        ours = hex in table.at and table.at[hex].side == side
        seen = ours or (hex in intel.contacts and intel.contacts[hex].current)
        if seen and intel.holders.get(hex) != objective.holder:
            table.remember(side, holders={**intel.holders, hex: objective.holder})
            text = f"{'We hold' if ours else 'The enemy holds'} {objective.name}."
            table.tell(side, "objective", "TN-5", text, hex=hex)
