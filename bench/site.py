"""The site on a scratch database, with St. Vith in mid-campaign. Importing this starts Django."""

import atexit
import gc
import os
import shutil
import tempfile

import django
from django.core.management import call_command

os.environ.pop("DATABASE_URL", None)
os.environ.pop("REDIS_URL", None)
os.environ["STVITH_HOME"] = tempfile.mkdtemp(prefix="stvith-bench-")
os.environ["SECRET_KEY"] = "for the benchmark only"
os.environ["DJANGO_SETTINGS_MODULE"] = "stvith.settings"
atexit.register(shutil.rmtree, os.environ["STVITH_HOME"], ignore_errors=True)
django.setup()
call_command("migrate", verbosity=0)
gc.freeze()  # As in stvith.wsgi.

from bench import positions  # noqa: E402
from campaign import services, turns  # noqa: E402
from campaign.access import Player  # noqa: E402
from campaign.models import Campaign, Step, User  # noqa: E402
from engine.model.base import Side  # noqa: E402
from orders.services import give  # noqa: E402


def ordered_campaign() -> Campaign:
    """A two-player campaign at a movement step, in which every unit has its march."""
    scenario = services.store_scenario(positions.st_vith())
    campaign = services.create_campaign(name="Bench", scenario=scenario, players=2, gms=[])
    campaign.steps.update(status=Step.Status.RESOLVED)
    state = positions.mid_campaign()
    step = turns.record_step(campaign, state, previous=campaign.current_step())
    marches = positions.marches(state)
    for seat in campaign.seats.all():
        seat.user, _ = User.objects.get_or_create(username=seat.side)
        seat.save()
        give(Player(seat, step), step=step.number, orders=marches[Side(seat.side)])
    return campaign
