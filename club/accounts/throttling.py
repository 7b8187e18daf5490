"""Counting failed sign-ins, at the form and at the API alike."""

import pkgutil
from typing import Any

from axes.backends import AxesStandaloneBackend
from axes.utils import reset
from django.http import HttpRequest

from campaign.models import User


class Lockout(AxesStandaloneBackend):
    def authenticate(self, request: HttpRequest | None, *args: Any, **credentials: Any) -> None:
        """A check with no request comes from the site's own code, and is not counted."""
        if request is not None:
            super().authenticate(request, *args, **credentials)


def account_tried(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """One name for an account, so that other capitals or its email address win no more tries."""
    given = credentials or {}
    typed = str(given.get("username") or given.get("email") or request.POST.get("login", ""))
    typed = typed.replace("\0", "").strip()[:254]
    owner = User.objects.filter(email__iexact=typed).first() if "@" in typed else None
    return (owner.username if owner else typed).lower()


def forgive(user: User, **_: Any) -> None:
    """Listens for a password's reset, which proves who he is."""
    reset(username=user.username.lower())


def __getattr__(name: str) -> Any:
    """`TokenView` is another name for `SignIn`. Importing it late keeps the API out of start-up."""
    if name == "TokenView":
        return pkgutil.resolve_name("club.api.account:SignIn")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
