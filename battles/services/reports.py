"""Each side reports its own figures, and both confirm the morale and the flags (RE-1)."""

from collections.abc import Sequence
from dataclasses import dataclass

import engine
from battles import selectors
from battles.models import Fight, Part, System
from battles.services import settling
from battles.services.opening import announce
from campaign.models.library import pack
from engine.model.base import Side, Value, digest_of
from engine.model.battles import Result, SideResult
from engine.model.hexes import Hex
from engine.model.offers import Refused
from engine.model.view import View
from engine.rules.results import losses
from engine.rules.results.verdicts import Verdict, judge
from engine.rules.sheets import plans

MAX_DISPUTE = 2_000


class Showing(Value):
    """What the other side is shown of a report."""

    side: Side
    name: str
    morale: int | None
    flags: int


@dataclass(frozen=True)
class Tally:
    """Two reports put together, or a result that is kept."""

    standings: tuple[Showing, ...]
    result: Result
    verdict: Verdict | None = None
    conflict: str = ""
    """Why the two cannot both be right."""

    @property
    def seen(self) -> str:
        """Names all that a commander confirms, and nothing that he may not see."""
        return digest_of((self.standings, self.verdict, self.result.surrendered))[:12]


def report(
    fight: Fight,
    part: Part,
    other: Part,
    view: View,
    figures: SideResult,
    *,
    collapsed: bool,
    spread: bool,
    user_id: int | None,
) -> None:
    if fight.system == System.AUTO:
        raise Refused("AU-1", "This battle is to be auto-resolved, so there is nothing to report.")
    if part.gave_up:
        raise Refused("RE-5", "You surrendered, so there is nothing to report.")
    result = _checked(part, view, figures, collapsed=collapsed)
    if spread:
        dice = fight.campaign.dice.at(view.turn, view.step)
        spared = part.plan().held_out
        guess, hex = engine.assume(view), Hex(fight.hex)
        figures = losses.spread(guess, hex, result, dice, sparing=spared).sides[view.side]
    if (figures, collapsed) == (part.report(), part.collapsed):
        return
    verb = "have reported" if part.packed_report is None else "have changed their report"
    part.packed_report, part.collapsed, part.reported_by_id = pack(figures), collapsed, user_id
    part.save()
    fight.parts.update(confirmed=False, dispute="")
    announce(fight, f"The {part.name} {verb}.", [other])


def confirm(fight: Fight, part: Part, other: Part, seen: str) -> None:
    """With auto-resolution, this says that he is ready for it."""
    tally = None if fight.system == System.AUTO else _agreeable(fight, seen)
    if part.confirmed:
        return
    part.confirmed, part.dispute = True, ""
    part.save()
    if not (other.confirmed or other.gave_up):
        what = "confirm the result" if tally else "are ready for auto-resolution"
        announce(fight, f"The {part.name} {what}.", [other])
    elif tally:
        settling.keep(fight, tally.result, Fight.Source.PLAYERS)
    else:
        settling.auto_resolve(fight)


def dispute(fight: Fight, part: Part, other: Part, reason: str) -> None:
    if not 1 <= len(reason := reason.strip()) <= MAX_DISPUTE or "\0" in reason:
        raise Refused("RE-1", f"Tell the GM what is wrong, in {MAX_DISPUTE:,} letters or less.")
    part.confirmed, part.dispute = False, reason
    part.save()
    announce(fight, f"The {part.name} have asked the GM to rule.", [other], gms=True)


def tally_of(fight: Fight, parts: Sequence[Part]) -> Tally | None:
    """None until there is a result, or both sides have reported."""
    reports = {Side(part.side): figures for part in parts if (figures := part.report())}
    kept = fight.result()
    if not kept and len(reports) < len(parts):
        return None
    state, hex = fight.step.snapshot.state(), Hex(fight.hex)
    engagement = selectors.engagement(fight)
    collapsed = [Side(part.side) for part in parts if part.collapsed]
    result = kept or settling.with_ending(
        fight, Result(reports, collapsed=next(iter(collapsed), None))
    )
    standings = tuple(
        Showing(side, sheet.name, plans.morale_on(sheet, figures), figures.flags)
        for side, sheet in engagement.sheets.items()
        for figures in [result.sides.get(side, SideResult())]
    )
    if not kept:
        if len(collapsed) > 1 and not fight.ending_side:
            return Tally(standings, result, conflict="Both say that the game surrendered for them.")
        try:
            engine.check_result(state, hex, result)
            result = settling.as_fought(fight, state, engagement, result)
        except Refused as refusal:
            return Tally(standings, result, conflict=str(refusal))
    return Tally(standings, result, judge(state, hex, result))


def _agreeable(fight: Fight, seen: str) -> Tally:
    tally = tally_of(fight, fight.both_parts())
    if tally is None:
        raise Refused("RE-1", "Both sides must report before either can confirm.")
    if tally.conflict:
        raise Refused("RE-1", "The two reports do not fit together, so one must be changed.")
    if seen != tally.seen:
        raise Refused("RE-1", "The figures have changed since you saw them. Look at them again.")
    return tally


def _checked(part: Part, view: View, figures: SideResult, *, collapsed: bool) -> Result:
    """A side's figures as a result. His own View judges them, so a refusal gives nothing away."""
    fight, sheet = part.fight, selectors.sheet_of(part, view)
    sides = {view.side: figures, view.enemy: SideResult(morale=0)}
    result = settling.with_ending(fight, Result(sides, collapsed=view.side if collapsed else None))
    engine.check_result(engine.assume(view), sheet.hex, result)
    if figures.flags > sheet.flags:
        text = f"This battle has {sheet.flags} flags, so you cannot hold {figures.flags}."
        raise Refused("RE-1", text)
    plans.check_fielded(sheet, figures)
    return result
