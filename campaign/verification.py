"""Checking the dice: each step is run again from the revealed seed, and must give the same."""

from itertools import pairwise
from typing import NamedTuple

from django.db.models import QuerySet

from campaign.models import Campaign, Step
from campaign.registry import sources
from campaign.selectors import history
from engine import codec
from engine.dice import Dice


class Roll(NamedTuple):
    message: str
    """The roll is HMAC-SHA256 of this under the seed, modulo the faces, plus 1."""
    faces: int
    value: int


class Verified(NamedTuple):
    number: int
    step: str
    rolls: list[Roll]
    holds: bool


class _Witness(Dice):
    def __init__(self, seed: str, rolls: dict[Roll, None], moment: str = "") -> None:
        super().__init__(seed, moment)
        self._rolls = rolls

    def at(self, turn: int, step: str) -> Dice:
        return _Witness(self._seed, self._rolls, super().at(turn, step)._moment)

    def roll(self, faces: int, *purpose: object) -> int:
        value = super().roll(faces, *purpose)
        self._rolls[Roll(self.message(*purpose), faces, value)] = None
        return value


def verify(steps: QuerySet[Step], seed: str) -> list[Verified]:
    """For each of a run of steps but the last, which holds only what the one before gave."""
    return [_verified(step, following, seed) for step, following in pairwise(steps.iterator())]


def verify_turn(campaign: Campaign, turn: int) -> list[Verified] | None:
    """Of a turn, numbered from 1. None before the end, or if there was no such turn."""
    seed, steps = campaign.revealed_seed(), history(campaign)
    numbers = [step.number for step in steps if step.turn + 1 == turn] if seed else []
    if not (seed and numbers):
        return None
    return verify(steps.filter(number__range=(numbers[0], numbers[-1] + 1)), seed)


def _verified(step: Step, following: Step, seed: str) -> Verified:
    rolls: dict[Roll, None] = {}
    dice, stored, inputs = _Witness(seed, rolls), following.snapshot, following.snapshot.inputs()
    rolled = sources.results.rolled(step, dice) if inputs.results else {}
    again = inputs.resolve(step.snapshot.state(), dice)
    holds = codec.dump(tuple(again)) == codec.dump((stored.state(), stored.events())) and all(
        inputs.results.get(hex) == result for hex, result in rolled.items()
    )
    return Verified(step.number, str(step), list(rolls), holds)
