from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.selectors import view_at
from campaign.tenures import SeatingError
from club import channels, invitations, roster, seats
from club.access import user_of, visitor_at, visitor_for
from club.accounts.adapter import INVITED
from club.models import Sacking
from club.pages import roster_forms as forms
from club.pages import seat_forms
from club.pages.actions import page
from engine.model.base import Side
from notices.models import AllowedHost


def roster_page(request: HttpRequest, campaign_id: int) -> HttpResponse:
    visitor = visitor_for(request, campaign_id)
    campaign = visitor.campaign
    sackings = Sacking.objects.filter(
        seat__campaign=campaign, seat__side__in=channels.sides_led_by(visitor)
    )
    return page(
        request,
        visitor,
        "club/roster.html",
        campaign,
        *(forms.Invite, forms.Withdraw, forms.Wait, forms.Watch, forms.Dismiss, forms.Policy),
        entries=roster.entries(campaign, visitor.knows),
        leads=visitor.is_gm or visitor.is_corps,
        gms=campaign.gms.order_by("username"),
        waiting=roster.waiting_for(visitor),
        spectators=campaign.members.filter(waiting_since=None).select_related("user"),
        invitations=invitations.managed_by(visitor),
        sackings=[sacking for sacking in sackings if sacking.player == sacking.seat.user],
    )


def seat_page(request: HttpRequest, campaign_id: int, seat_id: int) -> HttpResponse:
    visitor = visitor_for(request, campaign_id)
    seat = seats.seat_known_to(visitor, seat_id)
    leads = visitor.leads(seat.side)
    commands = view_at(visitor.step, Side(seat.side)).commands
    may_command = visitor.is_corps and seat.user and not seat.corps
    return page(
        request,
        visitor,
        "club/seat.html",
        seat,
        *seat_forms.ACTIONS,
        seat=seat,
        commands=[commands[id].name for id in seat.commands if id in commands],
        holiday=seat.holidays.first(),
        tenures=seat.tenures.select_related("user").reverse(),
        leads=leads,
        may_command=may_command,
        sacking=seats.sacking_of(seat) if leads else None,
        bar=seats.bar_to_reassigning(seat) if may_command else "",
    )


def webhooks_page(request: HttpRequest, campaign_id: int) -> HttpResponse:
    visitor = visitor_for(request, campaign_id)
    sides = visitor.campaign.sides
    webhooks = [(w, sides.get(w.side), channels.state_of(w)) for w in channels.managed_by(visitor)]
    return page(
        request,
        visitor,
        "club/webhooks.html",
        visitor.campaign,
        *(forms.AddWebhook, forms.RemoveWebhook, forms.TryWebhook),
        webhooks=webhooks,
        has_hosts=AllowedHost.objects.exists(),
    )


@login_not_required
def join(request: HttpRequest, code: str) -> HttpResponse:
    """Opening the link spends nothing: mail scanners and chat previews open it too."""
    invitation = invitations.find(code)
    if invitation is None:
        return render(request, "club/join.html", status=404)
    campaign, problem = invitation.campaign, ""
    if not request.user.is_authenticated:
        request.session[INVITED] = True
        return render(request, "club/join.html", {"invitation": invitation})
    user = user_of(request)
    if (visitor := visitor_at(campaign, user)).seat or visitor.is_gm:
        messages.info(request, "You are in this campaign already, so the link was not used.")
        return redirect("club:roster", campaign.pk)
    if request.method == "POST":
        choice = request.POST.get("choice", "")
        seat_id = int(choice) if choice.isdecimal() and len(choice) < 19 else None
        try:
            invitations.accept(campaign, code, user, seat_id=seat_id, wait=choice == "wait")
        except SeatingError as error:
            problem = str(error)
        else:
            messages.success(request, f"Welcome to {campaign}.")
            return redirect("home")
    offered = invitations.seats_offered(invitation)
    context = {"invitation": invitation, "seats": offered, "problem": problem}
    return render(request, "club/join.html", context, status=400 if problem else 200)
