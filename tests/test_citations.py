"""Every rule of the manual is cited by a case, or by a test marked `rules`."""

import re

from tests.support.casebook import CASES, TESTS

RULE = re.compile(r"[A-Z]{2}-\d+")
MARKER = re.compile(r"mark\.rules\(([^)]*)\)")
DOCS = TESTS.parent / "docs"
MANUAL = "".join(
    path.read_text(encoding="utf-8") for path in (DOCS / "rules.md", *DOCS.glob("systems/*.md"))
)
RULES = set(re.findall(rf"^- \*\*({RULE.pattern})\b", MANUAL, re.MULTILINE))


def cited():
    sources = (path.read_text(encoding="utf-8") for path in TESTS.rglob("test_*.py"))
    marked = " ".join(ids for source in sources for ids in MARKER.findall(source))
    return {*RULE.findall(marked), *(rule for case in CASES for rule in case.rules)}


def test_every_rule_is_cited():
    assert RULES
    assert sorted(RULES - cited()) == []


def test_every_cited_rule_is_in_the_manual():
    """Auto-resolution's rules, such as AU-7, are in its own manual."""
    sections = {rule[:2] for rule in RULES}
    assert sorted(rule for rule in cited() - RULES if rule[:2] in sections) == []
