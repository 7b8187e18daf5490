"""Spotters' missions (AT)."""

import math
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from engine.model.base import ElementId
from engine.model.forces import Element, Unit
from engine.model.hexes import distance
from engine.model.offers import Blank, Choice, Offer, Refused
from engine.model.orders import Bombard, FireOrder, SplitShells, StandDown, Support
from engine.orders.desk import Desk, quoted
from engine.orders.kind import Form, ForUnit, UnitKind, passes
from engine.rules import artillery
from engine.rules.wording import listed


class FireKind(UnitKind[ForUnit]):
    steps = ("missions",)

    def admit(self, desk: Desk, unit: Unit) -> None:
        if not artillery.spotters_of(unit, desk.catalogue):
            raise Refused("AT-1", f"{unit.name} has no spotter.")
        artillery.check_ready(unit, desk.catalogue, in_zoc=desk.in_zoc(unit.hex))


class SupportKind(FireKind[Support]):
    order, rule, label = Support, "AT-2", "Support"
    hint = "The mission stands until it is changed or becomes illegal."

    def forms(self, desk: Desk, unit: Unit) -> Iterator[Form]:
        spotters = artillery.spotters_of(unit, desk.catalogue)
        if unit.kind == "artillery":
            yield Form((self._companies(desk, unit, spotters), _spotter_blank(desk, unit)))
            return
        for spotter in spotters:
            label = f"Send the {desk.catalogue[spotter.type].name} to a company"
            yield Form((self._companies(desk, unit, [spotter]),), (("spotter", spotter.id),), label)

    def offer(self, unit: Unit, form: Form) -> Offer:
        offer = super().offer(unit, form)
        return offer if unit.kind == "artillery" else replace(offer, rule="AT-6", routine=True)

    def check(self, desk: Desk, unit: Unit, order: Support) -> None:
        self._check(desk, unit, _spotters(desk, unit, order), desk.unit(order.company))

    def details(self, desk: Desk, order: Support) -> str:
        return f"{desk.name(order.company)} {_with_whom(desk, order)}"

    def _check(self, desk: Desk, unit: Unit, spotters: Sequence[Element], company: Unit) -> None:
        for spotter in spotters:
            artillery.check_support(desk.view, unit, spotter, company)

    def _companies(self, desk: Desk, unit: Unit, spotters: Sequence[Element]) -> Blank:
        near = max(artillery.range_of(unit, desk.catalogue), desk.rules.artillery.own_spotter_range)
        choices = tuple(
            Choice(company.id, f"{company.name} in {company.hex}")
            for company in desk.units.values()
            if distance(unit.hex, company.hex) <= near
            and passes(self._check, desk, unit, spotters, company)
        )
        return Blank("company", "Company", "one", choices)


class BarrageKind(FireKind[Bombard]):
    order, rule, label = Bombard, "AT-3", "Barrage"

    def admit(self, desk: Desk, unit: Unit) -> None:
        if unit.kind != "artillery":
            raise Refused("AT-3", f"{unit.name} is not artillery, and fires no barrage.")
        super().admit(desk, unit)

    def forms(self, desk: Desk, unit: Unit) -> Iterator[Form]:
        hint = f"Any hex within {artillery.range_of(unit, desk.catalogue)}. It is interdicted too."
        yield Form((Blank("hex", "Target hex", "hex"), _spotter_blank(desk, unit)), hint=hint)

    def is_complete(self, form: Form) -> bool:
        return True

    def check(self, desk: Desk, unit: Unit, order: Bombard) -> None:
        desk.require_on_map(order.hex, "AT-3")
        reach = min(desk.catalogue[spotter.type].range for spotter in _spotters(desk, unit, order))
        if (gap := distance(unit.hex, order.hex)) > reach:
            text = f"{order.hex} is {gap} hexes from {unit.name}, whose range is {reach}."
            raise Refused("AT-3", text, order.hex)

    def details(self, desk: Desk, order: Bombard) -> str:
        return f"on {desk.board.named(order.hex)} {_with_whom(desk, order)}"


class StandDownKind(FireKind[StandDown]):
    order, rule, label, routine = StandDown, "AT-1", "Stand down", True

    def admit(self, desk: Desk, unit: Unit) -> None:
        spotters = artillery.spotters_of(unit, desk.catalogue)
        if not spotters or (unit.kind != "artillery" and not unit.supports):
            raise Refused("AT-1", f"{unit.name} has no spotter on a mission.")

    def forms(self, desk: Desk, unit: Unit) -> Iterator[Form]:
        yield Form((_spotter_blank(desk, unit),))

    def check(self, desk: Desk, unit: Unit, order: StandDown) -> None:
        _spotters(desk, unit, order)

    def details(self, desk: Desk, order: StandDown) -> str:
        return _with_whom(desk, order)


class SplitShellsKind(FireKind[SplitShells]):
    order, rule, label, routine = SplitShells, "AT-4", "Split shells", True

    def admit(self, desk: Desk, unit: Unit) -> None:
        if unit.kind != "artillery" or len(artillery.spotters_of(unit, desk.catalogue)) < 2:
            raise Refused("AT-4", f"{unit.name} has no spotters to split shells between.")
        super().admit(desk, unit)

    def forms(self, desk: Desk, unit: Unit) -> Iterator[Form]:
        total, least = _stock(desk, unit)
        blank = Blank("shells", "Shells", "counts", _spotter_blank(desk, unit).choices)
        yield Form((blank,), hint=f"{total} shells this turn, at least {least} to each spotter.")

    def check(self, desk: Desk, unit: Unit, order: SplitShells) -> None:
        (total, least), names = _stock(desk, unit), _spotter_names(desk, unit)
        if unknown := order.shells.keys() - names.keys():
            raise Refused("AT-4", f"{unit.name} has no spotter {quoted(min(unknown))}.")
        for id, name in names.items():
            if (shells := order.shells.get(id, 0)) < least:
                text = f"{name} of {unit.name} needs at least {least} shells, not {shells}."
                raise Refused("AT-4", text)
        if (asked := sum(order.shells.values())) > total:
            raise Refused("AT-4", f"{unit.name} has {total} shells, not {asked}.")

    def details(self, desk: Desk, order: SplitShells) -> str:
        return listed(str(shells) for _, shells in sorted(order.shells.items()))


def _stock(desk: Desk, unit: Unit) -> tuple[int, int]:
    """The unit's shells, and the least that one spotter may have (AT-4)."""
    spotters, rules = artillery.spotters_of(unit, desk.catalogue), desk.rules.artillery
    rockets = any(desk.catalogue[spotter.type].rockets for spotter in spotters)
    share = rules.min_rocket_share if rockets else rules.min_share
    total = sum(artillery.loads(desk.view, unit).values())
    return total, math.ceil(total * share / (100 * len(spotters)))


def _spotters(desk: Desk, unit: Unit, order: FireOrder) -> list[Element]:
    spotters = artillery.spotters_of(unit, desk.catalogue)
    named = [spotter for spotter in spotters if order.spotter in (None, spotter.id)]
    if not named:
        raise Refused("AT-1", f"{unit.name} has no spotter {quoted(order.spotter or '')}.")
    return named


def _spotter_names(desk: Desk, unit: Unit) -> dict[ElementId, str]:
    spotters = artillery.spotters_of(unit, desk.catalogue)
    return {spotter.id: f"Spotter {number}" for number, spotter in enumerate(spotters, 1)}


def _spotter_blank(desk: Desk, unit: Unit) -> Blank:
    choices = tuple(Choice(id, name) for id, name in _spotter_names(desk, unit).items())
    return Blank("spotter", "Spotter (all, if none is chosen)", "one", choices, required=False)


def _with_whom(desk: Desk, order: FireOrder) -> str:
    unit = desk.view.units.get(order.unit)
    if order.spotter is None or unit is None:
        return "(all spotters)"
    return f"({_spotter_names(desk, unit).get(order.spotter, 'a spotter').lower()})"
