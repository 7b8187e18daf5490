"""The GM's hand on the clock: the pace, pauses and extensions."""

import datetime

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from campaign import audit, deadlines, notify, pace
from campaign.models import Campaign, Step
from campaign.registry import sources
from campaign.turns import open_step


@transaction.atomic
def set_pace(
    campaign: Campaign, lengths: pace.Lengths, *, close_early: bool, by: int | None = None
) -> None:
    """If the open step's length changes, its time starts afresh."""
    step = _locked(campaign)
    before = campaign.step_minutes
    campaign.step_minutes, campaign.close_early = dict(lengths), close_early
    campaign.save(update_fields=["step_minutes", "close_early"])
    if step.is_open and before.get(step.kind) != lengths.get(step.kind):
        _move(step, pace.deadline_from(campaign.clock_time(), lengths, step.kind))
    times = ", ".join(f"{kind} {pace.exactly(length)}" for kind, length in lengths.items())
    early = "; steps close once all are ready" if close_early else ""
    audit.note(campaign, by, f"Set the pace: {times or 'no deadlines'}{early}.")
    deadlines.review_soon(step)


@transaction.atomic
def pause(campaign: Campaign, *, by: int | None) -> None:
    """Orders are still taken, and the GM can still advance."""
    _locked(campaign)
    if campaign.paused_at is None:
        campaign.paused_at = timezone.now()
        campaign.save(update_fields=["paused_at"])
        _announce(campaign, by, "Stopped the clock.", "The GM has stopped the clock")


@transaction.atomic
def resume(campaign: Campaign, *, by: int | None) -> None:
    """The open step gets back all the time that it had left."""
    step = _locked(campaign)
    if campaign.paused_at is None:
        return
    if step.is_open and step.deadline:
        _move(step, step.deadline + (timezone.now() - campaign.paused_at))
    for listener in sources.resumptions:
        listener(step, campaign.paused_at)
    campaign.paused_at = None
    campaign.save(update_fields=["paused_at"])
    _announce(campaign, by, "Started the clock.", "The clock is running")
    deadlines.review_soon(step)


def extend(campaign: Campaign, number: int, minutes: int, *, by: int | None) -> None:
    """Raises LateError unless step `number` is open."""
    with open_step(campaign, number) as step:
        campaign.refresh_from_db()
        start = max(filter(None, (step.deadline, campaign.clock_time())))
        _move(step, start + datetime.timedelta(minutes=minutes))
        more = pace.exactly(minutes)
        _announce(campaign, by, f"Extended the step by {more}.", f"{step} has {more} more")


def _locked(campaign: Campaign) -> Step:
    campaign.lock()
    campaign.refresh_from_db()
    return campaign.current_step()


def _move(step: Step, deadline: datetime.datetime | None) -> None:
    step.deadline, step.reminded = deadline, False
    step.save(update_fields=["deadline", "reminded"])


def _announce(campaign: Campaign, by: int | None, done: str, news: str) -> None:
    entry = audit.note(campaign, by, done)
    message = notify.Message(f"clock:{entry.pk}", notify.Kind.RULING, news, path=reverse("home"))
    notify.to_all(campaign, message)
