"""What the entries add up to (FX-9, FX-18, FX-20)."""

from collections import Counter
from fractions import Fraction

from engine.model.base import Side
from tactics.refereed.arithmetic import half_up
from tactics.refereed.ending import strength
from tactics.refereed.field_exercise.state import Award, Exercise, Mark
from tactics.refereed.fields import DAY


def why_not_counted(game: Exercise, mark: Mark, award: Award) -> str:
    if mark.void:
        return "void"
    if not award.combat:
        return ""
    if mark.forfeited and award.side == mark.side:
        return "forfeited"
    time = game.since_start(mark.time)
    if time > (game.minutes if game.lasted is None else game.lasted):
        return "outside the exercise"
    windows = [window for window in game.windows if window.event == award.event]
    inside = ((mark.time - w.opens) % DAY <= (w.closes - w.opens) % DAY for w in windows)
    return "outside its window" if windows and not any(inside) else ""


def totals(game: Exercise, side: Side) -> dict[str, int]:
    """By event."""
    points = Counter({"handicap": game.handicaps.get(side, 0)})
    for mark in game.marks:
        for award in mark.awards:
            if award.side == side and not why_not_counted(game, mark, award):
                points[award.event] += award.points
    points["flags"] = game.settings.flag * game.held.get(side, 0)
    return {event: total for event, total in points.items() if total}


def score(game: Exercise, side: Side) -> int:
    return sum(totals(game, side).values())


def doubles(game: Exercise, mark: Mark) -> list[Mark]:
    """Other umpires' entries that may be of the same event."""
    near = game.settings.minutes_that_flag_a_double
    return [
        other
        for other in ([] if mark.void else game.standing)
        if (other.event, other.side) == (mark.event, mark.side)
        and other.umpire != mark.umpire
        and min((other.time - mark.time) % DAY, (mark.time - other.time) % DAY) <= near
    ]


def scale(game: Exercise, side: Side) -> Fraction:
    return Fraction(game.setup.sheet(side).men, game.participants[side])


def fair_number(game: Exercise, side: Side) -> int:
    strengths = {s: sum(map(strength, game.setup.sheet(s).elements)) for s in game.setup.sides}
    both = sum(strengths.values())
    share = Fraction(strengths[side]) / both if both else Fraction(1, 2)
    return half_up(sum(game.participants.values()) * share)


def handicap(game: Exercise, side: Side) -> int:
    return game.settings.handicap * max(0, fair_number(game, side) - game.participants[side])
