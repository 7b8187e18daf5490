from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    """A player or, with `is_staff`, a GM."""

    time_zone = models.CharField(max_length=64, default="UTC", help_text="An IANA name.")
    created_by = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, editable=False, related_name="+"
    )
