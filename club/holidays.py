"""A player's absence, and the team-mate who acts as his seat meanwhile (PL-1)."""

import datetime
from zoneinfo import ZoneInfo

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from campaign import deadlines, notify
from campaign.models import Campaign, Holiday, Seat, User
from campaign.tenures import SeatingError
from club.access import Visitor, require, writing
from club.seats import message_about, seat_known_to
from orders.reading import MalformedError

_HORIZON = datetime.timedelta(days=366)
_DAY = datetime.timedelta(days=1)


def book(
    visitor: Visitor, seat_id: int, first: datetime.date, last: datetime.date, stand_in: str = ""
) -> None:
    """Whole days, in the player's zone. It replaces any holiday that the seat had."""
    with writing(visitor) as visitor:
        seat, player = _own(visitor, seat_id)
        zone = ZoneInfo(player.time_zone)
        _check_days(first, last, today=timezone.localdate(timezone=zone))
        deputy = _team_mate(seat, stand_in) if stand_in else None
        seat.holidays.all().delete()
        holiday = seat.holidays.create(
            begins_at=datetime.datetime.combine(first, datetime.time(), zone),
            ends_at=datetime.datetime.combine(last + _DAY, datetime.time(), zone),
            stand_in=deputy,
        )
        _settle(seat)
        subject = f"{player} is away from {first.day} {first:%B} to {last.day} {last:%B}"
        body = f"{deputy or 'The corps commander'} stands in for {seat}."
        visitor.log(f"Booked a holiday: {subject}.")
        told = seat.campaign.seats.filter(Q(corps=True) | Q(user=deputy), side=seat.side)
        message = message_about(seat, f"holiday:{holiday.pk}", subject, body)
        notify.to_seats(seat.campaign, told.exclude(pk=seat.pk), message)


def cancel(visitor: Visitor, seat_id: int) -> None:
    with writing(visitor) as visitor:
        seat, player = _own(visitor, seat_id)
        visitor.log(f"Called off the holiday of {player}.")
        seat.holidays.all().delete()
        _settle(seat)


def sweep() -> None:
    """Begin and end each holiday whose time has come."""
    now = timezone.now()
    due = Holiday.objects.filter(Q(ends_at__lte=now) | Q(begins_at__lte=now, seat__away=False))
    for campaign in Campaign.objects.filter(seats__holidays__in=due).distinct():
        with transaction.atomic():
            campaign.lock()
            for seat in campaign.seats.filter(holidays__in=due):
                _settle(seat)


def _settle(seat: Seat) -> None:
    now = timezone.now()
    seat.holidays.filter(ends_at__lte=now).delete()
    holiday = seat.holidays.filter(begins_at__lte=now).first()
    seat.away, seat.stand_in = holiday is not None, holiday.stand_in if holiday else None
    seat.save(update_fields=["away", "stand_in"])
    deadlines.review_soon(seat.campaign.current_step())
    if holiday and holiday.stand_in_id:
        subject = f"You now stand in for {seat.user}, at {seat}"
        body = "Act as his seat from its page, or from your home page, and give its orders."
        message = message_about(seat, f"standing-in:{holiday.pk}", subject, body)
        notify.to_users(seat.campaign, [holiday.stand_in_id], message)


def _own(visitor: Visitor, seat_id: int) -> tuple[Seat, User]:
    seat = seat_known_to(visitor, seat_id)
    require(visitor.is_gm or seat == visitor.seat, "Only its player or a GM sets a seat’s holiday.")
    if seat.user is None:
        raise SeatingError(f"{seat} is empty.")
    return seat, seat.user


def _check_days(first: datetime.date, last: datetime.date, *, today: datetime.date) -> None:
    if last < first:
        raise MalformedError("last", "The last day is before the first.")
    if last < today:
        raise MalformedError("last", "That day is past.")
    if last > today + _HORIZON or first < today - _HORIZON:
        raise MalformedError("last", "Give days within a year of today.")


def _team_mate(seat: Seat, name: str) -> User:
    others = seat.campaign.seats.filter(side=seat.side).exclude(pk=seat.pk).select_related("user")
    for other in others:
        if other.user and other.user.username.lower() == name.lower():
            return other.user
    raise MalformedError("stand_in", f"{name[:150]} is not another player of your side.")
