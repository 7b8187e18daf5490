"""Who sits where, and which commands each seat holds (PL-1)."""

import secrets
from typing import Annotated

from django.db import transaction
from django.shortcuts import get_object_or_404
from msgspec import UNSET, Meta, UnsetType
from rest_framework.request import Request
from rest_framework.response import Response

from campaign import agenda, services
from campaign.admin.seat_forms import SeatForm, SeatingForm
from campaign.models import Campaign, Seat
from engine.model.base import Value
from engine.model.forces import MAX_UNITS
from gm_api.base import CampaignEndpoint
from gm_api.campaigns import Title
from orders.api.base import read_body, reply
from orders.api.reading import given, valid
from orders.api.schema import operation
from orders.reading import MalformedError

Commands = Annotated[tuple[str, ...], Meta(max_length=MAX_UNITS)]


class GmSeat(Value):
    id: int
    name: str
    side: str
    corps: bool
    commands: list[str]
    player: str | None
    computer: bool
    away: bool
    absences: int
    """The deadlines that it has missed, running."""
    orders: int
    """How many it has given in this step."""
    owed: bool
    """Its player has yet to give any."""
    ready: bool


class Placing(Value):
    seat: int
    player: str | None
    """A username. None empties the seat."""


class Seating(Value):
    """Applied whole or not at all. Two players may swap."""

    players: Annotated[tuple[Placing, ...], Meta(max_length=1_000)] = ()
    create: bool = False
    """Make an account for each name that is new."""
    computer: bool = False
    """Hand every empty seat to the computer."""
    knowingly: bool = False
    """Seat even a player who has seen the other side."""


class Seated(Value):
    passwords: dict[str, str]
    """Of the accounts that were made, by username. They are not shown again."""


class NewSeat(Value):
    side: str
    name: Title
    commands: Commands = ()
    computer: bool = False


class SeatChange(Value):
    name: Title | UnsetType = UNSET
    commands: Commands | UnsetType = UNSET
    """Each leaves its other seat. One that no seat holds goes to the corps commander."""
    computer: bool | UnsetType = UNSET


class Seats(CampaignEndpoint):
    @operation("gm_list_seats", list[GmSeat])
    def get(self, request: Request, campaign_id: int) -> Response:
        """Both sides' seats, and how far each has got with the step."""
        return reply(_roll(self.campaign))

    @operation("gm_seat_players", Seated, body=Seating, writes=True)
    def patch(self, request: Request, campaign_id: int) -> Response:
        """Fill or empty the seats that you name."""
        asked = read_body(request, Seating)
        with transaction.atomic():
            self.campaign.lock()
            form = SeatingForm(
                self.campaign, _as_sent(self.campaign, asked), knowingly=asked.knowingly
            )
            names = {f"seat-{p.seat}": f"players[{n}].player" for n, p in enumerate(asked.players)}
            created = valid(form, names).apply(by=request.user.pk)
        return reply(Seated({user.username: password for _, user, password in created}))

    @operation("gm_add_seat", GmSeat, body=NewSeat, writes=True)
    def post(self, request: Request, campaign_id: int) -> Response:
        """Add an empty seat."""
        new = read_body(request, NewSeat)
        if new.side not in self.campaign.sides:
            raise MalformedError("side", f"Give {' or '.join(self.campaign.sides)}.")
        return _saved(Seat(campaign=self.campaign, side=new.side), given(new))


class OneSeat(CampaignEndpoint):
    @operation("gm_change_seat", GmSeat, body=SeatChange, writes=True)
    def patch(self, request: Request, campaign_id: int, seat_id: int) -> Response:
        """Rename it, change its commands, or hand it to the computer."""
        change = read_body(request, SeatChange)
        with transaction.atomic():
            self.campaign.lock()
            seat = get_object_or_404(self.campaign.seats, pk=seat_id)
            now = {"name": seat.name, "computer": seat.computer, "commands": seat.commands}
            return _saved(seat, now | given(change))


def _as_sent(campaign: Campaign, asked: Seating) -> dict[str, object]:
    """As the page's form is sent, which has each name as it was shown beside the new one."""
    holders = dict(campaign.seats.values_list("pk", "user__username"))
    data = given(asked) | {"occasion": secrets.token_urlsafe()}
    for index, placing in enumerate(asked.players):
        key = f"seat-{placing.seat}"
        if placing.seat not in holders or key in data:
            raise MalformedError(f"players[{index}].seat", "Name a seat of this campaign, once.")
        data |= {key: placing.player or "", f"initial-{key}": holders[placing.seat] or ""}
    return data


def _saved(seat: Seat, data: dict[str, object]) -> Response:
    commands = seat.campaign.current_step().snapshot.state().commands
    form = valid(SeatForm(seat, commands, data))
    services.assign_commands(seat, form.cleaned_data["commands"])
    return reply(next(each for each in _roll(seat.campaign) if each.id == seat.pk))


def _roll(campaign: Campaign) -> list[GmSeat]:
    return [
        GmSeat(
            *(seat.pk, seat.name, seat.side, seat.corps, seat.commands),
            player=seat.user.username if seat.user else None,
            computer=seat.computer,
            away=seat.away,
            absences=seat.absences,
            orders=each.progress.orders,
            owed=each.owed,
            ready=each.ready,
        )
        for each in agenda.roll_call(campaign.current_step())
        for seat in [each.seat]
    ]
