"""Auto-resolution (AU): a battle fought element against element, strikes, and a player's odds."""

from tactics.auto.battle import Outcome, fight, settle
from tactics.auto.chances import Odds, chance, odds, supposed
from tactics.auto.strikes import strike

__all__ = ["Odds", "Outcome", "chance", "fight", "odds", "settle", "strike", "supposed"]
