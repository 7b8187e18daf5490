"""The GM's pages for results. Each names its step, so a stale tab cannot reach a later one."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from battles import services
from battles.forms import ResultForm
from battles.panel import briefing
from campaign import selectors
from campaign.admin.pages import back_to_desk, posted, show
from campaign.models import Campaign, Step
from campaign.turns import LateError
from engine.model.battles import Result
from engine.model.hexes import Hex
from engine.model.offers import Refused
from engine.model.state import State


def enter(request: HttpRequest, campaign: Campaign, number: int, hex: Hex) -> HttpResponse:
    step, state = _battles_step(campaign, number, hex)
    earlier = services.stored(step).get(hex)
    result = earlier.result() if earlier else Result()
    form = ResultForm(state, state.battles[hex], result, posted(request))
    if form.is_valid():
        spread = "spread" in request.POST
        try:
            services.enter(step, hex, form.result(), gm_id=request.user.pk, spread=spread)
        except (Refused, LateError) as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, f"Saved the result at {state.board.named(hex)}.")
            return redirect(request.path) if spread else back_to_desk(request, campaign)
    battle = briefing(state, hex, earlier)
    return show(
        request, campaign, "battles/result.html", tab="desk", step=step, battle=battle, form=form
    )


@require_POST
def settle(
    request: HttpRequest, campaign: Campaign, number: int, hex: Hex | None = None
) -> HttpResponse:
    """One battle, or all that have no result."""
    step, state = _battles_step(campaign, number, hex)
    try:
        settled = services.settle(step, [hex] if hex else state.battles)
    except LateError as error:
        return back_to_desk(request, campaign, error, messages.WARNING)
    places = ", ".join(map(state.board.named, settled))
    news = (
        f"The odds settled {places}." if settled else "There was a result already, and it stands."
    )
    return back_to_desk(request, campaign, news)


@require_POST
def remove(request: HttpRequest, campaign: Campaign, number: int, hex: Hex) -> HttpResponse:
    step, state = _battles_step(campaign, number, hex)
    try:
        services.remove(step, hex)
    except LateError as error:
        return back_to_desk(request, campaign, error, messages.WARNING)
    return back_to_desk(request, campaign, f"Removed the result at {state.board.named(hex)}.")


def _battles_step(campaign: Campaign, number: int, hex: Hex | None) -> tuple[Step, State]:
    step = get_object_or_404(selectors.history(campaign), number=number, kind="battles")
    state = step.snapshot.state()
    if hex and hex not in state.battles:
        raise Http404
    return step, state
