from django.conf import settings
from django.db import models

from campaign.models.library import unpack
from engine.model.battles import Result


class BattleResult(models.Model):
    """How one battle of a step ended (RE-1). It holds both sides' losses, so it is the GM's."""

    step = models.ForeignKey("campaign.Step", models.CASCADE, related_name="battle_results")
    hex = models.CharField(max_length=8)
    packed_result = models.BinaryField()
    by_odds = models.BooleanField(default=False, help_text="The odds model settled it.")
    entered_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    entered_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["step", "hex"], name="one_result_for_a_battle")
        ]

    def __str__(self) -> str:
        return f"{self.step}: {self.hex}"

    def result(self) -> Result:
        return unpack(self.packed_result, Result)
