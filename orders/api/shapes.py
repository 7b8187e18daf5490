"""What the API takes and gives. The engine's own values go out as they are."""

import datetime
from typing import Annotated, Any, Literal

from msgspec import Meta

from campaign import models
from campaign.access import Player
from engine.model.base import UnitId, Value
from engine.model.board import MapData
from engine.model.events import Line
from engine.model.forces import MAX_UNITS, ElementType
from engine.model.hexes import Hex
from engine.model.offers import Offer, Refusal
from engine.model.orders import Order
from engine.model.view import View
from orders import selectors
from orders.links import rule_url
from orders.precedence import Entry, Status

StepNumber = Annotated[int, Meta(ge=1, le=1_000_000)]


class Paging(Value, kw_only=True, forbid_unknown_fields=False):
    """The base of every list's query."""

    limit: Annotated[int, Meta(ge=1, le=1_000, description="The most to give.")] | None = None
    offset: Annotated[int, Meta(ge=0, le=10**9, description="How many to pass over.")] = 0


class Batch(Value):
    """Applied whole or not at all: first `cancel`, then `orders`."""

    step: StepNumber
    orders: Annotated[tuple[dict[str, Any], ...], Meta(max_length=MAX_UNITS)] = ()
    cancel: Annotated[tuple[str, ...], Meta(max_length=MAX_UNITS)] = ()


class Readiness(Value):
    step: StepNumber
    done: bool


class Cancellation(Value):
    step: StepNumber
    slot: str


class PastStep(Value):
    step: StepNumber | None = None


class StepRange(Paging, forbid_unknown_fields=True):
    first: StepNumber | None = None
    last: StepNumber | None = None


class StepInfo(Value):
    number: int
    turn: int
    turn_label: str
    kind: str
    open: bool
    deadline: datetime.datetime | None
    edition: int
    """It rises when the GM changes the step (GM-1)."""

    @classmethod
    def of(cls, step: models.Step) -> "StepInfo":
        return cls(
            step.number, step.turn, step.turn_label, step.kind, step.is_open, step.due, step.edition
        )


class SeatInfo(Value):
    name: str
    side: str
    corps: bool
    commands: tuple[str, ...]


class CampaignInfo(Value):
    id: int
    name: str
    seat: SeatInfo
    step: StepInfo

    @classmethod
    def of(cls, player: Player) -> "CampaignInfo":
        campaign, seat = player.campaign, player.seat
        seated = SeatInfo(seat.name, seat.side, seat.corps, tuple(seat.commands))
        return cls(campaign.pk, campaign.name, seated, StepInfo.of(player.step))


class ViewReply(Value):
    step: StepInfo
    view: View


class MapReply(Value):
    digest: str
    map: MapData


class CatalogueReply(Value):
    digest: str
    types: dict[str, ElementType]


class ReportInfo(Value):
    step: StepInfo
    lines: tuple[Line, ...]


class OffersReply(Value):
    step: StepInfo
    offers: tuple[Offer, ...]


class Objection(Value):
    """The rule that an order breaks."""

    rule: str
    rule_url: str
    reason: str
    hex: Hex | None

    @classmethod
    def of(cls, refusal: Refusal) -> "Objection":
        return cls(refusal.rule, rule_url(refusal.rule), refusal.reason, refusal.hex)


class OrderInfo(Value):
    slot: str
    unit: UnitId | None
    order: Order
    text: str
    author: str
    mine: bool
    status: Status
    warning: Objection | None

    @classmethod
    def of(cls, entry: Entry, player: Player) -> "OrderInfo":
        return cls(
            slot=entry.order.slot,
            unit=entry.unit,
            order=entry.order,
            text=entry.text,
            author=entry.seat.name,
            mine=entry.seat == player.seat and not entry.fallback,
            status=entry.status,
            warning=Objection.of(entry.warning) if entry.warning else None,
        )


class OrdersReply(Value):
    """All the orders of the caller's side."""

    step: StepInfo
    done: bool
    orders: tuple[OrderInfo, ...]

    @classmethod
    def of(cls, player: Player) -> "OrdersReply":
        orders = tuple(OrderInfo.of(entry, player) for entry in selectors.entries(player))
        return cls(StepInfo.of(player.step), selectors.is_done(player), orders)


class Acknowledged(Value):
    done: Literal[True] = True


class RefusedOrder(Objection):
    index: int
    """Its place in the batch, from 0."""
    slot: str


class Problem(Value, omit_defaults=True, forbid_unknown_fields=False):
    """Why nothing was done. `detail` can be shown to a player as it is."""

    code: str
    detail: str
    field: str | None = None
    refusals: tuple[RefusedOrder, ...] = ()
