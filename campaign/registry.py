"""What a step needs from the apps that build on this one. Each registers in its `ready`."""

import datetime
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from django.http import HttpRequest
from django.utils.safestring import SafeString

from campaign.models import Step
from engine.dice import Dice
from engine.model.base import Side
from engine.model.battles import Result
from engine.model.hexes import Hex
from engine.model.orders import Order
from engine.model.settings import Rules
from engine.model.state import State


@dataclass(frozen=True)
class Progress:
    """How far one seat has got with a step."""

    orders: int = 0
    expected: bool = True
    """False if the seat has nothing to decide (TN-2)."""
    done: bool = False
    """Its player has said that nobody need wait for him."""
    optional: bool = False
    """He owes nothing, but may reorganize, so the step does not close early without his word."""

    @property
    def waiting(self) -> bool:
        return self.expected and not (self.orders or self.done)


@dataclass(frozen=True)
class OrderSource:
    sealed: Callable[[Step], Mapping[Side, Sequence[Order]]]
    """The orders that count. It is called under the campaign's lock."""
    progress: Callable[[Step], Mapping[int, Progress]]
    """By the seat's primary key. A seat that is left out has given no order."""


@dataclass(frozen=True)
class ResultSource:
    """Asked only about a `battles` step."""

    results: Callable[[Step, State], Mapping[Hex, Result]]
    """One for each battle. It is called under the campaign's lock."""
    awaited: Callable[[Step, State], Sequence[Hex]]
    """The battles whose results somebody has yet to give."""
    panel: Callable[[HttpRequest, Step, State], SafeString]
    """The battles' part of the GM's page."""
    rolled: Callable[[Step, Dice], Mapping[Hex, Result]] = lambda step, dice: {}
    """The results that the site's own dice gave, worked out again with these."""


@dataclass
class Sources:
    orders: OrderSource
    results: ResultSource
    next_rules: Callable[[Step, State], Rules | None] = lambda step, state: None
    """The next turn's, if an amendment changes them (PL-5)."""
    openings: list[Callable[[Step], None]] = field(default_factory=list)
    revisions: list[Callable[[Step], None]] = field(default_factory=list)
    closings: list[Callable[[Step], None]] = field(default_factory=list)
    resumptions: list[Callable[[Step, datetime.datetime], None]] = field(default_factory=list)


sources = Sources(
    OrderSource(sealed=lambda step: {}, progress=lambda step: {}),
    ResultSource(
        results=lambda step, state: {},
        awaited=lambda step, state: list(state.battles),
        panel=lambda request, step, state: SafeString(),
    ),
)


def register_orders(source: OrderSource) -> None:
    sources.orders = source


def register_results(source: ResultSource) -> None:
    sources.results = source


def register_rules(source: Callable[[Step, State], Rules | None]) -> None:
    sources.next_rules = source


def on_opening(listener: Callable[[Step], None]) -> None:
    """It is given each step that play opens, in the transaction that resolved the one before."""
    sources.openings.append(listener)


def on_closing(listener: Callable[[Step], None]) -> None:
    """It is given each step that is about to close, while that still takes orders."""
    sources.closings.append(listener)


def on_revision(listener: Callable[[Step], None]) -> None:
    """It is given each open step that the GM has just changed, or rolled back to (GM-1)."""
    sources.revisions.append(listener)


def on_resumption(listener: Callable[[Step, datetime.datetime], None]) -> None:
    """It is given the current step as a pause ends, and the time at which that began."""
    sources.resumptions.append(listener)
