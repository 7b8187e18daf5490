"""Steps that close by themselves: at the deadline, or once everyone with a decision is ready."""

import datetime
from contextlib import suppress
from zoneinfo import ZoneInfo

from celery import signature
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.dateformat import format as format_date

from campaign import agenda, notify, turns
from campaign.models import Campaign, Heartbeat, Step, User
from campaign.registry import sources

OUTAGE = datetime.timedelta(minutes=2)
"""A longer gap between two sweeps is one, and is given back to every open step."""
REVIEW_EVERY = datetime.timedelta(minutes=5)
"""Readiness also changes with no word from a player, as when one goes on holiday."""
REMINDER_SHARE = 0.25
"""Of a step's length, before its deadline."""


def sweep() -> None:
    """Beat's job. It queues a review of each step that may be due."""
    now = _beat()
    stale = Q(reviewed_at=None) | Q(reviewed_at__lte=now - REVIEW_EVERY)
    steps = _running().filter(Q(deadline__isnull=False) | Q(campaign__close_early=True))
    unreviewed = set(steps.filter(stale, campaign__close_early=True).values_list("pk", flat=True))
    for step in steps.select_related("campaign"):
        if step.pk in unreviewed or _is_due(step, now) or _needs_reminder(step, now):
            _queue(step)


def review_soon(step: Step) -> None:
    """Somebody has become ready. Call it in the transaction that says so."""
    if step.campaign.close_early:
        # If the job is lost, the sweep finds the step by this mark.
        Step.objects.filter(pk=step.pk).update(reviewed_at=None)
        transaction.on_commit(lambda: _queue(step), robust=True)


def review(step_id: int) -> None:
    """Close this step if it is due, or else remind. A late or repeated call touches no other."""
    # A copy of a job that is done does not wait for the lock while its step is being resolved.
    campaign = Campaign.objects.filter(steps=step_id, steps__status=Step.Status.OPEN).first()
    if campaign is None:
        return
    with transaction.atomic():
        campaign.lock()
        step = _running().select_related("campaign").filter(pk=step_id).first()
        if step is None:
            return
        seats, now = agenda.roll_call(step), timezone.now()
        # Judged by the last sweep, which has given back the time of any outage.
        swept = Heartbeat.objects.values_list("at", flat=True).first()
        if (swept and _is_due(step, swept)) or (
            step.campaign.close_early and _all_ready(step, seats)
        ):
            _note_absences(step, seats)
            _close(step)
        else:
            if _needs_reminder(step, now):
                _remind(step, seats)
            step.reviewed_at = now
            step.save(update_fields=["reviewed_at", "reminded"])


def _running() -> QuerySet[Step]:
    """One that has failed waits for the GM."""
    steps = Step.objects.filter(live=True, status=Step.Status.OPEN, failure="")
    return steps.filter(campaign__paused_at=None).exclude(kind="over")


@transaction.atomic
def _beat() -> datetime.datetime:
    """Note that the site is alive, and move deadlines back by any time that it was not."""
    last, _ = Heartbeat.objects.select_for_update().get_or_create(
        pk=1, defaults={"at": timezone.now()}
    )
    now = timezone.now()
    if (gap := now - last.at) > OUTAGE:
        _running().filter(deadline__gt=last.at).update(deadline=F("deadline") + gap)
    last.at = now
    last.save()
    return now


def _is_due(step: Step, now: datetime.datetime) -> bool:
    return step.deadline is not None and step.deadline <= now


def _needs_reminder(step: Step, now: datetime.datetime) -> bool:
    notice = datetime.timedelta(minutes=step.campaign.step_minutes.get(step.kind, 0))
    return not step.reminded and _is_due(step, now + notice * REMINDER_SHARE)


def _all_ready(step: Step, seats: list[agenda.Readiness]) -> bool:
    if not step.takes_orders:
        return not sources.results.awaited(step, step.snapshot.state())
    return all(each.ready for each in seats)


def _close(step: Step) -> None:
    with suppress(turns.UnsettledError):
        turns.advance(step.campaign, step.number)


def _queue(step: Step) -> None:
    signature("campaign.tasks.review_step").delay(step.pk)


def _remind(step: Step, seats: list[agenda.Readiness]) -> None:
    campaign, step.reminded = step.campaign, True
    owing = [pk for each in seats if each.owed and (pk := each.seat.minder_id)]
    path = reverse("orders:war-room", args=[campaign.pk])
    for user in User.objects.filter(pk__in=owing):
        local = timezone.localtime(step.deadline, ZoneInfo(user.time_zone))
        body = f"The step closes on {format_date(local, 'l j F, H:i T')}."
        key, subject = f"reminder:{step.pk}:{step.deadline}", f"Your orders are awaited: {step}"
        message = notify.Message(key, notify.Kind.REMINDER, subject, body, path)
        notify.to_users(campaign, [user.pk], message)


def _note_absences(step: Step, seats: list[agenda.Readiness]) -> None:
    """Any order, Hold included, or “I am done” shows that a player is there."""
    for each in seats:
        seat, heard = each.seat, each.progress.orders or each.progress.done
        absences = seat.absences + 1 if each.owed else 0 if heard else seat.absences
        if absences == seat.absences:
            continue
        was_flagged, seat.absences = seat.flagged, absences
        seat.save(update_fields=["absences"])
        if seat.flagged and not was_flagged:
            subject = f"{seat} has missed {absences} deadlines running"
            key = f"absent:{step.pk}:{seat.pk}"
            message = notify.Message(key, notify.Kind.SEAT, subject, path=reverse("home"))
            notify.to_gms(step.campaign, message)
            corps = step.campaign.seats.filter(side=seat.side, corps=True)
            notify.to_seats(step.campaign, [seat, *corps], message)
