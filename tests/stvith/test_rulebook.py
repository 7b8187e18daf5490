import re

from django.conf import settings
from django.template import Context, Template


def linked(text):
    return Template("{% load rules %}{{ text|rule_link }}").render(Context({"text": text}))


def test_every_rule_has_one_anchor_and_anybody_may_read_it(client):
    source = (settings.STVITH_ASSETS / "docs" / "rules.md").read_text(encoding="utf-8")
    rules = re.findall(r"^- \*\*([A-Z]{2}-\d+)\*\*", source, re.MULTILINE)
    page = client.get("/rules/").text
    assert len(rules) > 80
    assert re.findall(r'<li id="([^"]+)"', page) == rules


def test_every_link_within_the_rulebook_has_its_target(client):
    page = client.get("/rules/").text
    targets = set(re.findall(r'href="#([^"]+)"', page))
    assert {"ZC-2", "MV"} <= targets
    assert targets <= set(re.findall(r' id="([^"]+)"', page))


def test_a_rule_in_a_sentence_becomes_a_link():
    assert linked("Too far (MV-12).") == 'Too far (<a class="rule" href="/rules/#MV-12">MV-12</a>).'


def test_what_only_looks_like_a_rule_stays_text():
    assert linked("MG-42 and MV-99") == "MG-42 and MV-99"


def test_markup_around_a_rule_stays_text():
    assert linked("<b>MV-4</b>") == (
        '&lt;b&gt;<a class="rule" href="/rules/#MV-4">MV-4</a>&lt;/b&gt;'
    )
