"""A site that runs in another process."""

import json
import re
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from tests.support import servers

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
        return self.get(path, urlencode(fields | {"csrfmiddlewaretoken": self._token()}).encode())

    def send(self, path, body):
        headers = {"Content-Type": "application/json", "X-CSRFToken": self._token()}
        request = Request(self.site + path, json.dumps(body).encode(), headers)
        self.opener.open(request, timeout=servers.PATIENCE_SECONDS).close()

    def advance(self, number):
        self.post(f"/admin/campaign/campaign/1/steps/{number}/advance/")
        self.wait_for_step(number + 1)

    def wait_for_step(self, number):
        servers.wait_until(lambda: f"/steps/{number}/advance/" in self.get(DESK), f"step {number}")

    def _token(self):
        return re.search(r'csrfmiddlewaretoken" value="(\w+)', self.get("/accounts/login/"))[1]
