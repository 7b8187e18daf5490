from django.apps import AppConfig
from django.db.models.signals import m2m_changed


class CampaignConfig(AppConfig):
    name = "campaign"
    verbose_name = "Campaigns"

    def ready(self) -> None:
        from campaign import deadlines, registry
        from campaign.models import Campaign
        from campaign.tenures import note_gms

        m2m_changed.connect(note_gms, sender=Campaign.gms.through)
        registry.on_opening(deadlines.review_soon)
