"""The manual's links lead somewhere, and each of its pages can be reached."""

from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parent.parent
PAGES = {ROOT / "README.md", *(ROOT / "docs").rglob("*.md")}


def tokens(page):
    return MarkdownIt("js-default").parse(page.read_text(encoding="utf-8"))


def links(page):
    """Each file and anchor of this project that it names."""
    for child in (child for token in tokens(page) for child in token.children or ()):
        address = child.attrs.get("href") or child.attrs.get("src")
        if address and "://" not in address:
            path, _, anchor = address.partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    found = tokens(page)
    titles = (found[n + 1].content for n, token in enumerate(found) if token.type == "heading_open")
    return {
        "".join(c for c in t.lower().replace(" ", "-") if c.isalnum() or c in "-_") for t in titles
    }


def test_every_link_leads_somewhere():
    broken = [
        f"{page.name}: {target.name}#{anchor}"
        for page in sorted(PAGES)
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_every_page_is_reached_from_the_readme():
    reached = [ROOT / "README.md"]
    for page in reached:
        reached += ({target for target, _ in links(page)} & PAGES) - set(reached)
    assert set(reached) == PAGES
