"""The site as it is run: whole processes, on real PostgreSQL and Redis."""

import os
import re
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import psycopg
import pytest
import yaml
from django.conf import settings

from tests.support import servers

ROOT = settings.STVITH_ASSETS
PROGRAMS = Path(sys.executable).parent
SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
DESK = "/admin/campaign/campaign/1/desk/"


class Visitor:
    """Uses the site's forms over HTTP."""

    def __init__(self, port):
        servers.wait_until(lambda: servers.listening(port), "the site")
        self.site = f"http://127.0.0.1:{port}"
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def get(self, path, data=None):
        with self.opener.open(self.site + path, data, servers.PATIENCE_SECONDS) as reply:
            return reply.read().decode(errors="replace")

    def post(self, path, **fields):
        token = re.search(r'csrfmiddlewaretoken" value="(\w+)', self.get("/accounts/login/"))[1]
        return self.get(path, urlencode(fields | {"csrfmiddlewaretoken": token}).encode())

    def advance(self, number):
        self.post(f"/admin/campaign/campaign/1/steps/{number}/advance/")
        self.wait_for_step(number + 1)

    def wait_for_step(self, number):
        servers.wait_until(lambda: f"/steps/{number}/advance/" in self.get(DESK), f"step {number}")


def environment(home, **more):
    return {"PATH": os.environ["PATH"], "STVITH_HOME": str(home), **more}


@pytest.fixture(scope="module")
def postgres():
    with servers.postgres_server() as url:
        yield url


def test_steps_and_locks_hold_on_postgresql(postgres):
    files = ["campaign/test_turns.py", *sorted(ROOT.glob("tests/**/test_races.py"))]
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", *files],
        cwd=ROOT / "tests",
        env={"PATH": os.environ["PATH"], "STVITH_TEST_DATABASE_URL": postgres},
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout
    assert "database: django.db.backends.postgresql" in run.stdout


def test_the_compose_services_resolve_a_step_and_find_a_lost_one(postgres, tmp_path):
    port = servers.free_port()
    with servers.redis_server() as redis, ExitStack() as processes:
        env = environment(tmp_path, DATABASE_URL=postgres, REDIS_URL=redis, SECRET_KEY="a key")

        def start(program, *arguments):
            command = [PROGRAMS / program, *arguments]
            return processes.enter_context(servers.running(command, env=env, cwd=tmp_path))

        start("stvith", "serve", "--port", str(port))
        gm = Visitor(port)
        gm.get("/rules/")
        start(*SERVICES["worker"]["command"])
        start(*SERVICES["beat"]["command"])
        env["DJANGO_SUPERUSER_PASSWORD"] = "a password"
        account = start(
            "stvith", "createsuperuser", "--noinput", "--username=gm", "--email=g@m.test"
        )
        scenario = start("stvith", "load_scenario", "st-vith")
        assert (account.wait(), scenario.wait()) == (0, 0)

        gm.post("/accounts/login/", login="gm", password="a password")
        gm.post(
            "/admin/campaign/campaign/add/",
            name="Club",
            plan="st-vith/2",
            battle_system="combat-mission",
        )
        gm.advance(1)

        with psycopg.connect(postgres) as database:
            database.execute(
                "UPDATE campaign_step SET status = 'closed', closed_at = '2000-01-01'"
                " WHERE number = 2"
            )
        gm.wait_for_step(3)
        assert "The step failed" not in gm.get(DESK)


def test_the_wheel_runs_the_demo_outside_the_checkout(tmp_path):
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-build-isolation"]
    subprocess.run([*pip, "--no-index", "--target", tmp_path / "site", ROOT], check=True)
    packages = {path.parent.name for path in ROOT.glob("*/__init__.py")} - {"bench"}
    assert {path.parent.name for path in tmp_path.glob("site/*/__init__.py")} == packages

    port, log = servers.free_port(), tmp_path / "log"
    command = [sys.executable, tmp_path / "site/bin/stvith", "demo", "--port", str(port)]
    env = environment(tmp_path / "home", PYTHONPATH=str(tmp_path / "site"))
    with (
        log.open("w") as output,
        servers.running(command, env=env, cwd=tmp_path, stdout=output, stderr=output) as site,
    ):
        gm = Visitor(port)
        assert 'id="MV-4"' in gm.get("/rules/")
        assert ".card" in gm.get("/static/site.css")
        password = re.search(r"^  gm +(\S+)", log.read_text(), re.MULTILINE)[1]
        gm.post("/accounts/login/", login="gm", password=password)
        gm.advance(1)
        assert "WEBP" in gm.get("/admin/campaign/campaign/1/map/image/")[:16]
    assert site.returncode == 0
    assert {path.name for path in tmp_path.iterdir()} == {"site", "home", "log"}
    assert f"http://127.0.0.1:{port}/" in log.read_text()
    assert "Traceback" not in log.read_text()
