"""The fire-team skirmish (SK), after Wally Simon's game in PW Review, February 2002."""

from tactics.refereed.play import System
from tactics.refereed.skirmish import bound, fire, forces
from tactics.refereed.skirmish.screen import screen
from tactics.refereed.skirmish.tables import Tables

SYSTEM = System(
    id="skirmish",
    name="Fire-team skirmish",
    summary="A quick infantry game of up to six squads a side: hit dice and a reaction chart.",
    caveat="It has no vehicles, guns or artillery. They are held out, and share the fate of the "
    "rest (SK-17).",
    tables=Tables,
    start=forces.start,
    actions=(
        bound.Begin(),
        bound.EndMoves(),
        fire.Fire(),
        fire.ReturnFire(),
        fire.NoReturnFire(),
        bound.EndFire(),
        bound.Recover(),
        bound.EndGame(),
        bound.EndEarly(),
    ),
    screen=screen,
    figures=forces.figures,
)
