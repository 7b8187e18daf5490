"""The GM's tool. Whatever concerns one campaign is reached through `pages.gm_path`."""

from django.contrib import admin

from campaign.admin.accounts import AccountAdmin
from campaign.admin.campaigns import CampaignAdmin
from campaign.admin.scenarios import ScenarioAdmin
from campaign.models import Campaign, Scenario, User

admin.site.register(Campaign, CampaignAdmin)
admin.site.register(Scenario, ScenarioAdmin)
admin.site.register(User, AccountAdmin)
