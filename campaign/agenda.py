"""What is waiting for a player or a GM."""

from collections.abc import Callable
from dataclasses import dataclass

from django.contrib.auth.models import AnonymousUser
from django.template.defaultfilters import pluralize

from campaign import access
from campaign.models import Campaign, Seat, Step, User
from campaign.registry import Progress, sources

OwnProgress = Callable[[access.Player], Progress]


@dataclass(frozen=True)
class Card:
    """One campaign, as a user's home page shows it."""

    campaign: Campaign
    step: Step
    news: str
    due: bool = False
    """Something waits for him."""
    seat: Seat | None = None


@dataclass(frozen=True)
class Readiness:
    seat: Seat
    progress: Progress

    @property
    def owed(self) -> bool:
        """An empty seat holds nobody up: the corps commander stands in for it (PL-1)."""
        return self.seat.minder_id is not None and self.progress.waiting

    @property
    def ready(self) -> bool:
        """The step may close early, for all that this seat cares."""
        progress = self.progress
        answers = self.seat.minder_id is not None or self.seat.by_computer
        return progress.done or not (answers and (progress.expected or progress.optional))


def roll_call(step: Step) -> list[Readiness]:
    """How far every seat of both sides has got, for the GM alone."""
    progress = sources.orders.progress(step) if step.takes_orders else {}
    unheard = Progress(expected=step.takes_orders)
    seats = step.campaign.seats.select_related("user")
    return [Readiness(seat, progress.get(seat.pk, unheard)) for seat in seats]


def of_player(user: User | AnonymousUser, progress_of: OwnProgress) -> list[Card]:
    seats = access.seats_of(user).order_by("-campaign_id")
    players = [access.Player(seat, seat.campaign.current_step()) for seat in seats]
    return [
        Card(player.campaign, player.step, *_player_news(player, progress_of), seat=player.seat)
        for player in players
    ]


def of_gm(user: User | AnonymousUser) -> list[Card]:
    steps = (campaign.current_step() for campaign in access.refereed_by(user).order_by("-pk"))
    return [gm_card(step, roll_call(step)) for step in steps]


def gm_card(step: Step, seats: list[Readiness]) -> Card:
    return Card(step.campaign, step, *_gm_news(step, seats))


def _gm_news(step: Step, seats: list[Readiness]) -> tuple[str, bool]:
    if not step.is_open:
        return _idle_news(step), False
    if step.failure:
        return "The step failed, and is open again.", True
    if not step.takes_orders:
        if awaited := len(sources.results.awaited(step, step.snapshot.state())):
            return f"{awaited} {pluralize(awaited, 'battle needs,battles need')} a result.", True
        return "Every battle has its result.", True
    if not any(each.seat.user_id for each in seats):
        return "Nobody is seated yet.", True
    if step.campaign.paused_at:
        return "The clock is stopped, so no step will close by itself.", True
    if owing := [str(each.seat.user) for each in seats if each.owed]:
        return f"No orders yet from {', '.join(owing)}.", False
    if step.campaign.close_early and (slow := [str(each.seat) for each in seats if not each.ready]):
        return f"Not yet done: {', '.join(slow)}.", False
    return "No player is holding up the step.", True


def _player_news(player: access.Player, progress_of: OwnProgress) -> tuple[str, bool]:
    """From his own seat's progress and the facts that both sides know."""
    step = player.step
    if not step.is_open:
        return _idle_news(step), False
    if not step.takes_orders:
        return "The battles are being fought.", False
    progress = progress_of(player)
    if progress.waiting:
        return "Your orders are awaited.", True
    if count := progress.orders:
        return f"You have given {count} order{pluralize(count)}. The step is still open.", False
    if progress.optional and step.campaign.close_early and not progress.done:
        return "You may reorganize. Say when you are done, and the step can close early.", True
    return "Nothing is needed from you in this step.", False


def _idle_news(step: Step) -> str:
    return f"{step.verdict}." if step.is_over else "The step is being resolved."
