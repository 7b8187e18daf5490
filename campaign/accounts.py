"""Accounts that a GM makes for his players."""

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet
from django.utils.crypto import salted_hmac

from campaign.access import refereed_by
from campaign.models import Campaign, User

# 32 characters, of which no two look alike.
_ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"
_LENGTH = 12
_GROUP = 4


def first_password(username: str, occasion: str) -> str:
    """Sixty bits that are easy to type on a phone, such as `k3mv-9xqa-t7de`.

    They come from the site's secret key, so they can be shown again with no copy kept.
    """
    entropy = salted_hmac(f"first password {occasion}", username, algorithm="sha256").digest()
    letters = "".join(_ALPHABET[byte % len(_ALPHABET)] for byte in entropy[:_LENGTH])
    return "-".join(letters[start : start + _GROUP] for start in range(0, _LENGTH, _GROUP))


def managed_by(gm: User | AnonymousUser) -> QuerySet[User]:
    """Those whose passwords he may reset: his own players, until they join another GM's game."""
    if not (gm.is_authenticated and gm.is_staff):
        return User.objects.none()
    if gm.is_superuser:
        return User.objects.all()
    made = User.objects.filter(created_by=gm, is_staff=False, is_superuser=False)
    others = Campaign.objects.exclude(pk__in=refereed_by(gm))
    return made.exclude(
        Q(seats__campaign__in=others)
        | Q(memberships__campaign__in=others)
        | Q(tenures__campaign__in=others)
    )
