"""The enemy's sheet as a side can guess it from its contacts (AU-9)."""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import replace

from engine.model.base import ElementId, PlatoonId, UnitId
from engine.model.forces import ElementType, Level
from engine.model.intel import Contact
from engine.model.sheets import Combatant, Company, Sheet
from engine.model.view import View
from engine.rules.sheets.sheet import is_tank
from tactics.auto import values

_USUAL_SQUADS, _USUAL_VEHICLES = 9, 12


class Guess(NamedTuple):
    """What a contact does not tell."""

    level: Level
    strength: float
    spotters: int
    half_tracks: bool
    """The vehicles of infantry and guns are armored."""


WEAK = Guess("green", 0.8, 0, half_tracks=False)
LIKELY = Guess("regular", 1, 0, half_tracks=False)
STRONG = Guess("veteran", 1, 2, half_tracks=True)


class Estimator:
    """It takes the catalogue's average for each sort of element, whoever fields it."""

    def __init__(self, view: View) -> None:
        self.view = view
        sorts: dict[str, list[ElementType]] = {}
        for type in view.catalogue.values():
            sorts.setdefault(_sort(type), []).append(type)
        self.types = {sort: _average(sort, types) for sort, types in sorts.items()}
        own = Counter(
            view.catalogue.types[element.type].role
            for unit in view.units.values()
            if unit.kind == "infantry"
            for element in unit.elements
        )
        # Teams and HQs cannot be counted from outside, so he has as many to a squad as we have.
        self.with_a_squad = {role: own[role] / max(1, own["squad"]) for role in ("team", "hq")}

    def sheet(self, own: Sheet, contacts: Sequence[Contact], guess: Guess) -> Sheet:
        edges = {near.ground.hex: near.direction for near in own.neighbors}
        companies = [
            Company(
                id=UnitId(contact.hex),
                name=contact.hex,
                label="",
                kind=contact.identity.kind if contact.identity else "infantry",
                elements=self._elements(self._make_up(contact, guess), guess),
                edge=edges.get(contact.hex),
            )
            for contact in contacts
        ]
        spotters = self._elements({"spotter": guess.spotters}, guess)
        companies.append(Company(UnitId(""), "", "", "artillery", spotters, lends=True))
        return replace(
            own,
            side=own.enemy,
            name=own.enemy_name,
            enemy=own.side,
            enemy_name=own.name,
            companies=tuple(companies),
            trps=int(own.type != "meeting" and not own.defends),
            effort="normal",
            password="",
        )

    def _make_up(self, contact: Contact, guess: Guess) -> dict[str, float]:
        who = contact.identity
        if who is None and contact.has_vehicles and guess != WEAK:
            return {"tank": _USUAL_VEHICLES}
        squads, vehicles, guns = (
            (who.squads, who.vehicles, who.guns) if who else (_USUAL_SQUADS, 0, 0)
        )
        make_up = Counter({"squad": squads, "gun": guns})
        if who and who.kind == "armor":
            make_up["tank"] = vehicles
        elif who and who.kind == "recon":
            make_up.update({"car": vehicles // 2, "transport": vehicles - vehicles // 2})
        else:
            make_up["carrier" if guess.half_tracks else "transport"] = vehicles
        return {**make_up, **{role: squads * each for role, each in self.with_a_squad.items()}}

    def _elements(self, make_up: dict[str, float], guess: Guess) -> tuple[Combatant, ...]:
        elements = []
        for sort, count in make_up.items():
            type = self.types.get(sort) or self.types.get(_INSTEAD.get(sort, ""))
            if type:
                men = max(1, round(type.men * (1 if type.armored else guess.strength)))
                one = Combatant(
                    ElementId(sort), UnitId(""), PlatoonId(""), "", sort, type, men, guess.level
                )
                elements += [replace(one, shells=type.shells)] * round(count)
        return tuple(elements)


_INSTEAD = {"tank": "car", "car": "tank", "carrier": "transport"}
_LIGHT_ARMOR = 2


def _sort(type: ElementType) -> str:
    if is_tank(type):
        return "tank" if values.armor(type) > _LIGHT_ARMOR else "car"
    if type.role == "vehicle":
        return "piece" if type.self_propelled else "carrier" if type.armored else "transport"
    return type.role


def _average(name: str, types: Sequence[ElementType]) -> ElementType:
    def mean(figures: Iterable[float]) -> int:
        return round(fmean(figures))

    return replace(
        types[0],
        name=name,
        flak=False,
        rockets=False,
        men=mean(type.men for type in types),
        points=mean(type.points for type in types),
        against_men=mean(map(values.against_men, types)),
        against_armor=mean(map(values.against_armor, types)),
        armor=mean(map(values.armor, types)),
        caliber=values.STANDARD_CALIBER,
        shells=mean(values.standard_shells(type.shells, type.caliber) for type in types),
    )
