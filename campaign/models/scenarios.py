from django.db import models

from campaign.models.library import unpack
from engine.model.scenario import Scenario as Definition
from tactics.refereed.systems import Tabletop


class WithTabletop(models.Model):
    """Holds a scenario's values for the refereed battle systems."""

    packed_tabletop = models.BinaryField(null=True)

    class Meta:
        abstract = True

    def tabletop(self) -> Tabletop:
        return unpack(self.packed_tabletop, Tabletop) if self.packed_tabletop else Tabletop()


class Scenario(WithTabletop):
    """A campaign copies all that it needs from here, so later edits never reach it."""

    slug = models.SlugField(unique=True, max_length=100)
    name = models.CharField(max_length=200)
    description = models.TextField(blank=True)
    data = models.BinaryField()
    packed_theater = models.BinaryField(null=True)
    seat_plans = models.JSONField(
        default=dict,
        editable=False,
        help_text="By number of players, a list of seats: name, side, corps and commands.",
    )
    loaded_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def definition(self) -> Definition:
        return unpack(self.data, Definition)

    @property
    def player_counts(self) -> list[int]:
        return sorted(int(count) for count in self.seat_plans)
