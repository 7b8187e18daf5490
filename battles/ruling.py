"""What the GM's pages and the GM's API share in ruling on a battle."""

from collections.abc import Iterator
from contextlib import contextmanager

from django import forms
from django.db import transaction

from battles import facts
from battles.models import Fight, Remark, Terms
from campaign import audit
from campaign.models import Campaign, User
from engine.model.offers import Refused
from engine.model.sheets import Engagement


class TermsForm(forms.ModelForm[Terms]):
    class Meta:
        model = Terms
        fields = ("limit_days", "grace_days", "reminder_days", "auto_below_men", "auto_from_ratio")

    @transaction.atomic
    def apply(self, by: int | None) -> None:
        audit.note(self.save().campaign, by, "Changed the terms for battles.")


@contextmanager
def audited(campaign: Campaign, by: int | None) -> Iterator[None]:
    """Whatever he puts in the battles' logs goes in the audit log too."""
    with transaction.atomic():
        campaign.lock()
        remarks = Remark.objects.filter(fight__step__campaign=campaign).select_related("fight")
        last = remarks.last()
        yield
        for remark in remarks.filter(pk__gt=last.pk if last else 0):
            audit.note(campaign, by, f"{remark.fight}: {remark}")


def side_of(fight: Fight, side: str, *, required: bool) -> str:
    if (side or required) and side not in fight.campaign.sides:
        raise Refused("BS-1", "Choose one of the two sides.")
    return side


def account_named(name: str) -> User | None:
    user = User.objects.filter(username=name.replace("\0", ""), is_active=True).first()
    if name and user is None:
        raise Refused("BS-1", f"There is no account called “{name[:40]}”.")
    return user


def true_facts(fight: Fight, engagement: Engagement) -> list[facts.Fact]:
    works = fight.step.snapshot.state().works
    return facts.gm_facts(engagement, (each for each in works if each.hex == fight.hex))
