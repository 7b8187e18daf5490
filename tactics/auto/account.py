"""A side's short account of a fight: what happened, when, and only what it could see (AU-1)."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from engine.model.base import Value
from engine.rules.wording import counted, listed
from tactics.auto.firefight import Firefight, Incident
from tactics.auto.troops import Troops

_SPELL = 10
"""Vehicles and guns lost in so many turns go in one sentence."""


class Moment(Value):
    turn: int
    text: str


def account_for(fight: Firefight, own: Troops) -> tuple[Moment, ...]:
    moments = [
        Moment(incident.turn, text)
        for incident in fight.incidents
        if (text := _ours(incident) if incident.troops is own else _theirs(incident))
    ]
    for troops in fight.sides:
        moments += _wrecks(fight, troops, ours=troops is own)
    moments.sort(key=lambda moment: (moment.turn, moment.text in _ENDINGS))
    if not any(incident.kind == "broke" for incident in fight.incidents):
        moments.append(Moment(fight.turn, "The firing died down, and neither side had broken."))
    men, lost = own.lineup.sheet.men, sum(own.lost.values())
    toll = (
        f"We lost {lost} of {counted(men, 'man', 'men')}, and our morale was {round(own.morale)}."
    )
    return (*moments, Moment(fight.turn, toll))


_ENDINGS = _WE_BROKE, _WE_GAVE_UP, _THEY_BROKE, _THEY_GAVE_UP = (
    "Our line broke.",
    "Our men would go no further.",
    "The enemy’s line broke.",
    "The enemy stopped coming on.",
)


def _ours(incident: Incident) -> str:
    sheet = incident.troops.lineup.sheet
    match incident.kind:
        case "entered":
            come = {piece.element.unit for piece in incident.troops.lineup.waves[incident.turn]}
            names = listed(c.name for c in sheet.companies if c.id in come and not c.lends)
            if incident.turn > 1:
                return f"Help came up: {listed(c.name for c in sheet.companies if c.id in come)}."
            return f"We {'stood to' if sheet.defends else 'went forward'} with {names}."
        case "shelled":
            return "Shells began to fall on us."
        case "bombed":
            return "Enemy aircraft attacked us."
        case "wavered":
            return "Our losses began to tell."
        case "broke":
            return _WE_BROKE if sheet.defends else _WE_GAVE_UP
    return ""


def _theirs(incident: Incident) -> str:
    """No names, numbers or morale: only what shows across a battlefield."""
    match incident.kind:
        case "entered" if incident.turn > 1:
            return "More of the enemy appeared."
        case "shelled":
            return "Our spotters called down fire."
        case "bombed":
            return "Our aircraft attacked."
        case "broke":
            return _THEY_BROKE if incident.troops.lineup.sheet.defends else _THEY_GAVE_UP
    return ""


def _wrecks(fight: Firefight, troops: Troops, *, ours: bool) -> Iterator[Moment]:
    """Of the enemy's, a side sees only those that burn."""
    seen = [
        incident
        for incident in fight.incidents
        if incident.kind == "wrecked"
        and incident.troops is troops
        and (ours or troops.wrecks[incident.piece] == "destroyed")
    ]
    for _, group in groupby(seen, lambda incident: (incident.turn - 1) // _SPELL):
        spell = list(group)
        types = Counter(troops.pieces[incident.piece].element.type.name for incident in spell)
        what = listed(f"{count} × {name}" for name, count in types.items())
        yield Moment(spell[-1].turn, f"We {'lost' if ours else 'destroyed'} {what}.")
