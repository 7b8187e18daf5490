from django.conf import settings
from django.db import models


class AuditEntry(models.Model):
    """Something that a GM did to a campaign. Its text may tell secrets: for GMs alone."""

    campaign = models.ForeignKey("Campaign", models.CASCADE, related_name="audit_log")
    at = models.DateTimeField(auto_now_add=True)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    step_label = models.CharField(max_length=200)
    text = models.TextField()
    reason = models.TextField(blank=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.text


class Heartbeat(models.Model):
    """One row: when beat and a worker last ran the sweep. A gap is an outage."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.at.isoformat()
