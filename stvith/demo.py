"""The demo: every bundled scenario, and a campaign of St. Vith with an account in every seat."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from django.contrib.auth.hashers import check_password, make_password
from django.core.management import CommandError
from django.db import transaction

from campaign import services
from campaign.accounts import first_password
from campaign.models import Campaign, Scenario, User
from campaign.scenario_files import read_scenario
from campaign.scenario_files.bundled import bundled_folders

_SCENARIO = "st-vith"
_PLAYERS = 8
_GM = "gm"


class SignIn(NamedTuple):
    username: str
    password: str
    role: str


def is_possible() -> bool:
    return not User.objects.exists() or _campaign() is not None


def prepare() -> list[SignIn]:
    """Set it up on an empty site, or find it as it was left."""
    if not User.objects.exists():
        _start()
    if (campaign := _campaign()) is None:
        raise CommandError(
            "This site has accounts and no demo campaign. Run it with the `serve` command. "
            "Set STVITH_HOME to a new folder for a new demo."
        )
    _load_scenarios()
    roles = {campaign.gms.get(username=_GM): "Game master"} | {
        seat.user: f"{seat.side_name}: {seat.name}{' (orders any unit)' if seat.corps else ''}"
        for seat in campaign.seats.select_related("user").order_by("pk")
        if seat.user
    }
    # Hashing is slow by design, and releases the GIL.
    with ThreadPoolExecutor() as pool:
        passwords = pool.map(_password_to_show, roles)
    return [
        SignIn(user.username, password, role)
        for (user, role), password in zip(roles.items(), passwords, strict=True)
    ]


def table(sign_ins: list[SignIn]) -> str:
    rows = [("Username", "Password", "Role"), *sign_ins]
    return "\n".join(f"  {name:<10} {password:<16} {role}" for name, password, role in rows)


def _campaign() -> Campaign | None:
    return Campaign.objects.filter(gms__username=_GM).order_by("pk").first()


def _load_scenarios() -> None:
    """Those that the site lacks, so that an old demo gains a new release's."""
    for folder in bundled_folders():
        if not Scenario.objects.filter(slug=folder.name).exists():
            services.store_scenario(read_scenario(folder))


def _player_names(scenario: Scenario) -> list[str]:
    """In the plan's order: `us` for a corps commander, then `us1`, `us2` and so on."""
    counts: Counter[str] = Counter()
    names = []
    for seat in scenario.seat_plans[str(_PLAYERS)]:
        counts[seat["side"]] += not seat["corps"]
        names.append(seat["side"] if seat["corps"] else f"{seat['side']}{counts[seat['side']]}")
    return names


@transaction.atomic
def _start() -> None:
    _load_scenarios()
    scenario = Scenario.objects.get(slug=_SCENARIO)
    names = [_GM, *_player_names(scenario)]
    with ThreadPoolExecutor() as pool:
        hashes = pool.map(make_password, (first_password(name, "demo") for name in names))
    gm, *users = (
        User.objects.create(
            username=name, password=hashed, is_staff=name == _GM, is_superuser=name == _GM
        )
        for name, hashed in zip(names, hashes, strict=True)
    )
    campaign = services.create_campaign(
        name=scenario.name, scenario=scenario, players=_PLAYERS, gms=[gm]
    )
    services.seat_players(campaign, dict(zip(campaign.seats.order_by("pk"), users, strict=True)))


def _password_to_show(user: User) -> str:
    password = first_password(user.username, "demo")
    return password if check_password(password, user.password) else "(changed)"
