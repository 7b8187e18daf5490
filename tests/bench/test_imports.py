import subprocess
import sys

ON_DEMAND = {
    "apprise",
    "icepool",
    "markdown",
    "numpy",
    "openpyxl",
    "pygments",
    "requests",
    "shapely",
}
START = """
import sys, django, django.urls
django.setup()
django.urls.reverse("home")
print(*sys.modules)
import markdown, requests
"""


def test_the_site_starts_without_the_libraries_that_few_requests_need():
    started = subprocess.run([sys.executable, "-c", START], capture_output=True, text=True)
    assert started.returncode == 0, started.stderr
    assert not ON_DEMAND.intersection(started.stdout.split())
