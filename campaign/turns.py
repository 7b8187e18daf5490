"""Closing a step and resolving it. Every write to a step holds its campaign's lock."""

import datetime
import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from celery import signature
from django.conf import settings
from django.db import InterfaceError, OperationalError, transaction
from django.urls import reverse
from django.utils import timezone

import engine
from campaign import notify, pace
from campaign.models import Campaign, SideView, Snapshot, Step
from campaign.models.library import pack
from campaign.registry import sources
from campaign.replays import Inputs
from engine.model.events import Event, report
from engine.model.state import State

logger = logging.getLogger(__name__)

PRESUMED_LOST = datetime.timedelta(seconds=settings.STVITH_SWEEP_SECONDS)


class LateError(Exception):
    """The step that a form or a request names takes nothing more. Any player may read why."""


class UnsettledError(Exception):
    """Battles that have no result hold the step up. The message names them, for the GM."""


@contextmanager
def open_step(campaign: Campaign, number: int) -> Iterator[Step]:
    """A transaction in which step `number` stays open. Raises LateError if it is not open.

    What is written inside is either in the step or refused, never accepted and ignored.
    """
    with transaction.atomic():
        campaign.lock()
        step = campaign.current_step()
        if step.is_over:
            raise LateError("Too late: the campaign is over.")
        if step.number > number:
            raise LateError(f"Too late: that step has closed. The campaign is now at {step}.")
        if step.number < number:
            raise LateError(f"Step {number} has not opened. The campaign is at {step}.")
        if not step.is_open:
            raise LateError(f"Too late: {step} has closed, and is being resolved.")
        yield step


def advance(campaign: Campaign, number: int) -> Step:
    """Close step `number` and queue its job. Raises LateError or UnsettledError."""
    with open_step(campaign, number) as step:
        _last_call(step)
        _close(step)
    return step


def resolve(step_id: int) -> None:
    """Run a closed step and open the next, or reopen it with the reason. Safe to call twice."""
    with transaction.atomic():
        # A copy of a job that is done does not even wait for the lock.
        campaign = Campaign.objects.filter(steps=step_id, steps__status=Step.Status.CLOSED).first()
        if campaign is None:
            return
        campaign.lock()
        step = Step.objects.select_related("campaign").get(pk=step_id)
        if not step.is_resolving:
            return
        ids = {"campaign_id": campaign.pk, "step": step.number}
        try:
            with transaction.atomic():
                _run(step)
        except (InterfaceError, OperationalError):
            # No fault of the step's: it stays closed, and the sweep tries again.
            raise
        except Exception as error:
            logger.exception("Step %s of campaign %s failed", step.number, campaign.pk, extra=ids)
            _reopen(step, error)
            return
    logger.info("Step resolved", extra=ids)


def requeue_lost() -> int:
    """Queue again each step whose job seems lost, and say how many. The database is the truth."""
    lost = Step.objects.filter(
        live=True, status=Step.Status.CLOSED, closed_at__lt=timezone.now() - PRESUMED_LOST
    )
    for step in lost:
        _queue(step)
    return len(lost)


def dry_run(campaign: Campaign, number: int) -> engine.Resolution:
    """What would come of closing open step `number` now. Raises as `advance` does."""
    with open_step(campaign, number) as step:
        _last_call(step)
        state = step.snapshot.state()
        resolution = _inputs(step, state).resolve(state, campaign.dice)
        transaction.set_rollback(True)
    return resolution


def record_step(
    campaign: Campaign,
    state: State,
    events: Sequence[Event] = (),
    previous: Step | None = None,
    inputs: Inputs | None = None,
) -> Step:
    """Store a state as the campaign's next step."""
    step = campaign.steps.create(
        number=previous.number + 1 if previous else 1,
        previous=previous,
        turn=state.turn,
        turn_label=state.turns[state.turn].label,
        kind=state.step,
        winner=state.winner or "",
        deadline=pace.deadline_from(campaign.clock_time(), campaign.step_minutes, state.step),
    )
    store_snapshot(step, state, events, inputs or Inputs())
    return step


def store_snapshot(step: Step, state: State, events: Sequence[Event], inputs: Inputs) -> None:
    """The truth, and what each side knows of it."""
    Snapshot.objects.create(
        step=step, packed_state=pack(state), packed_events=pack(events), packed_inputs=pack(inputs)
    )
    SideView.objects.bulk_create(
        SideView(
            step=step,
            side=side,
            packed_view=pack(engine.observe(state, side)),
            packed_report=pack(report(events, side)),
        )
        for side in sorted(state.armies)
    )


def _run(step: Step) -> None:
    campaign = step.campaign
    state = step.snapshot.state()
    inputs = _inputs(step, state)
    resolution = inputs.resolve(state, campaign.dice)
    step.status = Step.Status.RESOLVED
    step.save(update_fields=["status"])
    following = record_step(campaign, resolution.state, resolution.events, step, inputs)
    if following.kind == "battles" and not sources.results.awaited(following, resolution.state):
        # It takes no orders and waits for no result, so it costs the GM no click.
        _close(following)
    for listener in sources.openings:
        listener(following)


def _last_call(step: Step) -> None:
    if step.kind == "battles":
        _require_results(step, step.snapshot.state())
    for listener in sources.closings:
        listener(step)


def _inputs(step: Step, state: State) -> Inputs:
    results = {}
    if step.kind == "battles":
        _require_results(step, state)
        results = dict(sources.results.results(step, state))
    # TN-5: the GM may move the last turn, though never into the past.
    last_turn = max(step.campaign.last_turn, state.turn)
    return Inputs(last_turn, sources.orders.sealed(step), results, sources.next_rules(step, state))


def _require_results(step: Step, state: State) -> None:
    if awaited := sources.results.awaited(step, state):
        places = ", ".join(state.board.named(hex) for hex in awaited)
        raise UnsettledError(f"No result yet for {places}.")


def _close(step: Step) -> None:
    step.status, step.closed_at, step.failure = Step.Status.CLOSED, timezone.now(), ""
    step.save(update_fields=["status", "closed_at", "failure"])
    # If the broker is down, the step is closed all the same, and the sweep will find it.
    transaction.on_commit(lambda: _queue(step), robust=True)


def _reopen(step: Step, error: Exception) -> None:
    step.status, step.closed_at = Step.Status.OPEN, None
    step.failure = f"{type(error).__name__}: {error}"
    step.save(update_fields=["status", "closed_at", "failure"])
    desk = reverse("admin:campaign_campaign_desk", args=[step.campaign_id])
    subject = f"{step} failed, and waits for you"
    notify.to_gms(
        step.campaign, notify.Message(f"failed:{step.pk}", notify.Kind.RULING, subject, path=desk)
    )


def _queue(step: Step) -> None:
    signature("campaign.tasks.resolve_step").delay(step.pk)
