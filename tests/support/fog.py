"""Trying routes on the twin campaigns as each kind of user, and comparing the answers."""

import difflib
from contextlib import closing, contextmanager
from typing import NamedTuple
from unittest.mock import patch

import time_machine
from django.contrib.auth.hashers import BasePasswordHasher
from django.core.cache import cache
from django.middleware import csrf
from django.test import Client
from rest_framework.authtoken.models import Token

from tests.support.probes import probes
from tests.support.site import client_for, user_named
from tests.support.twins import moments, undone

REVEALED_AT_THE_END = {
    "campaign:turn-dice",
    "orders:replay",
    "orders:replay-film",
    "orders:strength-png",
}


class Answer(NamedTuple):
    status: int
    headers: dict
    content: bytes

    @property
    def admits(self):
        return self.status < 400 and "?next=" not in self.headers.get("Location", "")


@contextmanager
def no_chance_or_clock():
    with (
        patch.object(csrf, "_get_new_csrf_string", lambda: "c" * csrf.CSRF_SECRET_LENGTH),
        patch("battles.referee.forms.uuid4", lambda: "a form's token"),
        patch.object(Token, "generate_key", lambda *_: "a token"),
        patch.object(BasePasswordHasher, "salt", lambda _: "s" * 32),
        time_machine.travel("2000-01-01", tick=False),
    ):
        yield


def user_as(role, drill):
    match role:
        case "owner":
            return drill.user("own-first")
        case "team-mate":
            return drill.user("own-second")
        case "commander":
            return drill.user("own-corps")
        case "enemy":
            return drill.user("foe-corps")
        case "seatless":
            return user_named("outsider")
        case "spectator":
            return drill.campaign.members.create(user=user_named("spectator")).user
        case "another GM":
            return user_named("another-gm", is_staff=True)
        case "seated administrator":
            user = drill.user("own-first")
            user.is_staff = user.is_superuser = True
            user.save()
            return user
        case "stranger":
            return None


def answers(drill, role, wanted, *, draw=False):
    """Each request is made afresh, and what it writes is undone.

    Unless asked to `draw`, a picture gives only its ETag: the hash of all that it is drawn from.
    """
    with undone():
        cache.clear()
        user = user_as(role, drill)
        client = client_for(user) if user else Client()
        session = {name: cookie.value for name, cookie in client.cookies.items()}
        headers = {} if draw else {"If-None-Match": "*"}
        found = {}
        for probe in filter(wanted, probes(drill, user)):
            client.cookies = type(client.cookies)(session)
            with undone():
                response = client.generic(*probe[1:], headers=headers)
            told = client.cookies.get("messages")
            shown = dict(response.headers) | {"Messages": told and told.value}
            found[probe] = Answer(response.status_code, shown, response.getvalue())
        return found


def watch(twin, visits, own="us", draw=False):
    """`visits(moment)` gives the roles that look then, each with a test of the probes to try."""
    foe = "german" if own == "us" else "us"
    with no_chance_or_clock(), closing(moments(twin, own, foe)) as played:
        return {
            (moment, role, probe): answer
            for moment, drill in played
            for role, wanted in visits(moment).items()
            for probe, answer in answers(drill, role, wanted, draw=draw).items()
        }


def compare(visits, **options):
    """The first twin's answers. Raises AssertionError if the second's differ."""
    first, second = (watch(twin, visits, **options) for twin in ("first", "second"))
    assert first.keys() == second.keys()
    leaks = [
        key
        for key in first
        if first[key] != second[key]
        and not (key[0] == "over" and key[2].route in REVEALED_AT_THE_END)
    ]
    if leaks:
        routes = sorted({probe.route for _, _, probe in leaks})
        texts = (repr(twin[leaks[0]]).replace("\\n", ",").split(",") for twin in (first, second))
        difference = "\n".join(difflib.unified_diff(*texts, lineterm="", n=2))
        raise AssertionError(f"leaks in {routes}. The first is {leaks[0]}:\n{difference[:2000]}")
    return first


def everything(probe):
    return True


def at(when, role, wanted=everything):
    return lambda moment: {role: wanted} if moment == when else {}


def assert_covered(seen):
    """Each method of each route did its work at least once, so its answers were worth comparing."""
    offered, admitted = set(), set()
    for (*_, probe), answer in seen.items():
        methods = answer.headers.get("Allow", "").split(", ")
        offered |= {(probe.route, m) for m in methods if m not in ("", "HEAD", "OPTIONS")}
        if answer.status != 405:
            offered.add((probe.route, probe.method))
        if answer.admits:
            admitted.add((probe.route, probe.method))
    missed = sorted(offered - admitted)
    assert not missed, f"no request succeeds for {missed}: see tests/support/probes.py"
