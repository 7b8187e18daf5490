from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe
from rest_framework.authtoken.models import Token

from campaign.admin.pages import posted
from campaign.models import User
from club.access import user_of
from club.accounts.forms import AccountForm
from notices import mail, outbox
from notices.models import Kind, Pace

_PAGE = 30


def account(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    form = AccountForm(user, posted(request))
    if form.is_valid():
        form.save()
        messages.success(request, "Your settings are saved.")
        return redirect("account")
    context = {
        "form": form,
        "reachable": mail.reaches(user.pk),
        "has_token": Token.objects.filter(user=user).exists(),
    }
    return render(request, "club/account.html", context)


@require_POST
def revoke_token(request: HttpRequest) -> HttpResponse:
    Token.objects.filter(user=user_of(request)).delete()
    messages.success(request, "Your API token no longer works.")
    return redirect("account")


@require_safe
def inbox(request: HttpRequest) -> HttpResponse:
    notices = user_of(request).notices.select_related("campaign").order_by("-pk")
    page = Paginator(notices, _PAGE).get_page(request.GET.get("page"))
    return render(request, "club/inbox.html", {"page": page})


@csrf_exempt
@login_not_required
def opt_out(request: HttpRequest, token: str) -> HttpResponse:
    """The token stands for a sign-in, so that a mail program can post here (RFC 8058)."""
    if (user_id := mail.opting_out(token)) is None:
        raise Http404
    done = request.method == "POST"
    if done:
        user = get_object_or_404(User, pk=user_id)
        outbox.choose_paces(user.pk, dict.fromkeys(Kind.values, Pace.OFF))
    return render(request, "club/opt_out.html", {"done": done})
