from axe_playwright_python.sync_playwright import Axe

from tests.support.visitors import Visitor

UNFOLD = "document.querySelectorAll('details').forEach(details => { details.open = true })"


def faults(page):
    """With every form and every branch unfolded."""
    page.evaluate(UNFOLD)
    # Preloading makes inline styles, which the site's policy forbids.
    found = Axe().run(page, options={"resultTypes": ["violations"], "preload": False}).response
    grave = [v for v in found["violations"] if v["impact"] in ("serious", "critical")]
    too_wide = page.evaluate("document.documentElement.scrollWidth") > 390
    return [(v["id"], v["nodes"][0]["html"]) for v in grave] + ["too wide"] * too_wide


def test_every_page_and_shape_of_form_fits_and_is_accessible(open_page, drill):
    page, url = open_page(drill.user("own-corps"), phone=True), Visitor(drill, "own-corps").url
    tour = [
        ("air", url("sheet")),
        ("movement", url("forces")),
        ("movement", url("reports")),
        ("movement", url("unit", "own-engineers")),
    ]
    for step, address in tour:
        drill.play_to(step)
        assert page.goto(address).ok
        assert faults(page) == [], address

    page.get_by_label("Route").fill("e5 e7")
    page.get_by_label("Route").press("Enter")
    assert "E7 does not touch E5" in page.get_by_role("alert").inner_text()
    assert faults(page) == []
