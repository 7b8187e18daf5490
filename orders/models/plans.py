from django.db import models

from campaign.models import Campaign, Seat


class Mark(models.Model):
    """Part of a side's plan. Show players its `number`: its `pk` would count the enemy's marks."""

    class Kind(models.TextChoices):
        ARROW = "arrow"
        BOUNDARY = "boundary"
        NOTE = "note"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="marks")
    side = models.CharField(max_length=100)
    number = models.PositiveIntegerField(help_text="From 1, within the side. Never used again.")
    author = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="marks")
    kind = models.CharField(max_length=10, choices=Kind)
    hexes = models.JSONField()
    text = models.CharField(max_length=200, blank=True)
    erased = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "side", "number"], name="one_mark_for_a_number"
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.number}"
