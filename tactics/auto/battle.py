"""From two sheets and the dice to an ordinary result (AU-1)."""

import engine
from engine.dice import Dice
from engine.model.base import Side, Value
from engine.model.battles import Result
from engine.model.hexes import Hex
from engine.model.settings import Rules
from engine.model.sheets import Engagement
from engine.model.state import State
from tactics.auto.account import Moment, account_for
from tactics.auto.firefight import Firefight, line_up_both
from tactics.auto.luck import Luck


class Outcome(Value):
    result: Result
    accounts: dict[Side, tuple[Moment, ...]]
    """Each is for its own side alone."""


def fight(engagement: Engagement, rules: Rules, dice: Dice) -> Outcome:
    fought = _fought(engagement, rules, dice)
    accounts = {troops.lineup.sheet.side: account_for(fought, troops) for troops in fought.sides}
    return Outcome(fought.result(), accounts)


def settle(state: State, hex: Hex, dice: Dice) -> Result:
    """One of the state's battles, with the campaign's dice, and everyone fighting normally."""
    dice = dice.at(state.turn, state.step)
    return _fought(engine.engagement(state, hex), state.rules, dice).result()


def _fought(engagement: Engagement, rules: Rules, dice: Dice) -> Firefight:
    luck = Luck(dice.lot("AU-1", engagement.attacker.hex))
    lineups = line_up_both(engagement, rules)
    return Firefight(lineups, rules, luck, luck.share()).run()
