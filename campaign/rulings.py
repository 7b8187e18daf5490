"""The GM's corrections: edits and rollbacks. Each has a reason, and the players are told."""

from django.db import transaction
from django.urls import reverse
from msgspec.structs import replace

import engine
from campaign import audit, clock, notify, pace, turns
from campaign.models import Campaign, Snapshot, Step
from campaign.registry import sources
from engine.model.rulings import Reopen, Ruling


class RollbackError(Exception):
    """The message is for the GM."""


def edit(
    campaign: Campaign, number: int, ruling: Ruling, *, reason: str, by: int | None
) -> list[str]:
    """Change open step `number`, and say what changed. Raises LateError or Refused."""
    with turns.open_step(campaign, number) as step:
        before = step.snapshot.state()
        if changed := engine.changes(before, engine.rule(before, ruling).state):
            _revise(step, ruling)
            _tell(campaign, by, "\n".join(changed), reason, f"The GM has made a ruling in {step}")
    return changed


@transaction.atomic
def roll_back(campaign: Campaign, number: int, *, origin: int, reason: str, by: int | None) -> Step:
    """Reopen step `number`, if the campaign is still at step `origin`. Raises RollbackError.

    The later steps stay, as a dead branch. Their orders come back as drafts when play gets there.
    """
    campaign.lock()
    current = campaign.current_step()
    if current.number != origin:
        raise RollbackError(f"The campaign has moved on, to {current}. Look again first.")
    step = campaign.steps.filter(live=True, number=number, number__lt=origin).first()
    if step is None:
        raise RollbackError("Choose a step that has been resolved.")
    undone = engine.changes(current.snapshot.state(), step.snapshot.state())
    text = "\n".join([f"Rolled back to {step}.", *undone])
    _tell(campaign, by, text, reason, f"The GM has rolled the campaign back to {step}")
    campaign.steps.filter(live=True, number__gt=number).update(live=False)
    if campaign.runs_itself:
        # Or it would close again at once, before the GM has put anything right.
        clock.pause(campaign, by=by)
    step.status, step.closed_at, step.reminded = Step.Status.OPEN, None, False
    step.deadline = pace.deadline_from(campaign.clock_time(), campaign.step_minutes, step.kind)
    step.save()
    _revise(step, Reopen())
    return step


def _revise(step: Step, ruling: Ruling) -> None:
    """The step keeps its row, so that all that hangs on it stays. Its old snapshot is set aside."""
    old = step.snapshot
    state, events = engine.rule(old.state(), ruling)
    aside = Step.objects.get(pk=step.pk)
    aside.pk, aside.live = None, False
    aside.save()
    Snapshot.objects.filter(step=step).update(step=aside)
    step.side_views.all().delete()
    inputs = replace(old.inputs(), rulings=(*old.inputs().rulings, ruling))
    turns.store_snapshot(step, state, (*old.events(), *events), inputs)
    step.edition += 1
    step.save(update_fields=["edition"])
    for listener in sources.revisions:
        listener(step)


def _tell(campaign: Campaign, by: int | None, done: str, reason: str, news: str) -> None:
    """The reason may tell a secret, so it stays in the log."""
    entry = audit.note(campaign, by, done, reason)
    body = "Please look over your orders."
    message = notify.Message(f"ruling:{entry.pk}", notify.Kind.RULING, news, body, reverse("home"))
    notify.to_all(campaign, message)
