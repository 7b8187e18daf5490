"""The demo: a campaign of the bundled scenario, with an account in every seat."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from django.conf import settings
from django.contrib.auth.hashers import check_password, make_password
from django.db import transaction
from django.utils.crypto import salted_hmac

from campaign import services
from campaign.accounts import spell_password
from campaign.models import Campaign, Scenario, User
from campaign.scenario_files import read_scenario

_SCENARIO = "st-vith"
_PLAYERS = 8
_GM = "gm"


class SignIn(NamedTuple):
    username: str
    password: str
    role: str


def prepare() -> list[SignIn]:
    """Set it up, or find it as it was left. It takes over no account that exists already."""
    scenario = services.store_scenario(
        read_scenario(settings.STVITH_ASSETS / "fixtures" / _SCENARIO)
    )
    players = _player_names(scenario)
    roles = {_GM: "Game master"} | dict.fromkeys(players, "No seat")
    if not User.objects.filter(username__in=roles).exists():
        _start(scenario, players)
    users = list(User.objects.filter(username__in=roles).order_by("pk"))
    for user in users:
        if seat := user.seats.order_by("campaign_id").first():
            rank = " (corps commander: orders any unit)" if seat.corps else ""
            roles[user.username] = f"{seat.side_name}: {seat.name}{rank}"
    # Hashing is slow by design, and releases the GIL.
    with ThreadPoolExecutor() as pool:
        passwords = pool.map(_password_to_show, users)
    return [
        SignIn(user.username, password, roles[user.username])
        for user, password in zip(users, passwords, strict=True)
    ]


def _player_names(scenario: Scenario) -> list[str]:
    """In the plan's order: `us` for a corps commander, then `us1`, `us2` and so on."""
    counts: Counter[str] = Counter()
    names = []
    for seat in scenario.seat_plans[str(_PLAYERS)]:
        counts[seat["side"]] += not seat["corps"]
        names.append(seat["side"] if seat["corps"] else f"{seat['side']}{counts[seat['side']]}")
    return names


@transaction.atomic
def _start(scenario: Scenario, players: list[str]) -> None:
    names = [_GM, *players]
    with ThreadPoolExecutor() as pool:
        hashes = pool.map(make_password, map(_password, names))
    gm, *users = (
        User.objects.create(
            username=name, password=hashed, is_staff=name == _GM, is_superuser=name == _GM
        )
        for name, hashed in zip(names, hashes, strict=True)
    )
    campaign = services.create_campaign(
        name=scenario.name,
        scenario=scenario,
        players=_PLAYERS,
        gms=[gm],
        battle_system=Campaign.BattleSystem.GM,
    )
    services.seat_players(campaign, dict(zip(campaign.seats.order_by("pk"), users, strict=True)))


def _password(username: str) -> str:
    """Made from the site's generated key, so that it can be printed again with no copy kept."""
    return spell_password(salted_hmac("stvith.demo", username, algorithm="sha256").digest())


def _password_to_show(user: User) -> str:
    password = _password(user.username)
    return password if check_password(password, user.password) else "(changed)"
