"""What every page must do on a phone."""

from axe_playwright_python.sync_playwright import Axe


def assert_usable(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= 390, page.url
    # Preloading makes inline styles, which the site's policy forbids.
    options = {"resultTypes": ["violations"], "preload": False}
    violations = Axe().run(page, options=options).response["violations"]
    grave = [v for v in violations if v["impact"] in ("serious", "critical")]
    assert [(page.url, v["id"], v["nodes"][0]["html"]) for v in grave] == []
