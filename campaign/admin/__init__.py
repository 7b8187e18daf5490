"""The GM's tool. Whatever concerns one campaign is reached through `pages.gm_path`."""

from django.contrib import admin
from django.contrib.auth.models import Group

from campaign.admin.accounts import AccountAdmin
from campaign.admin.campaigns import CampaignAdmin
from campaign.admin.scenarios import ScenarioAdmin
from campaign.models import Campaign, Scenario, User

# A GM's powers come from his campaigns, so groups would grant nothing.
admin.site.unregister(Group)
admin.site.register(Campaign, CampaignAdmin)
admin.site.register(Scenario, ScenarioAdmin)
admin.site.register(User, AccountAdmin)
