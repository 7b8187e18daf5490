"""Accounts that a GM makes for his players."""

import secrets

from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet

from campaign.access import refereed_by
from campaign.models import Seat, User

# 32 characters, of which no two look alike.
_ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"
_LENGTH = 12
_GROUP = 4


def new_password() -> str:
    return spell_password(secrets.token_bytes(_LENGTH))


def spell_password(entropy: bytes) -> str:
    """Sixty bits that are easy to type on a phone, such as `k3mv-9xqa-t7de`."""
    letters = "".join(_ALPHABET[byte % len(_ALPHABET)] for byte in entropy[:_LENGTH])
    return "-".join(letters[start : start + _GROUP] for start in range(0, _LENGTH, _GROUP))


def managed_by(gm: User | AnonymousUser) -> QuerySet[User]:
    """Those whose passwords he may reset: his own players, until another GM seats them."""
    if not (gm.is_authenticated and gm.is_staff):
        return User.objects.none()
    if gm.is_superuser:
        return User.objects.all()
    elsewhere = Seat.objects.exclude(campaign__in=refereed_by(gm))
    made = User.objects.filter(created_by=gm, is_staff=False, is_superuser=False)
    return made.exclude(seats__in=elsewhere)
