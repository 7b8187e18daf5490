from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    """A player or, with `is_staff`, a GM."""

    created_by = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, editable=False, related_name="+"
    )
