"""The rulebook as a page, with an anchor for each rule, and links to those anchors."""

import re
from dataclasses import dataclass
from functools import cache

from django.conf import settings
from django.urls import reverse
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

_RULE_ID = r"[A-Z]{2}-\d+"
_DEFINITION = re.compile(rf"<li>(\s*(?:<p>)?)<strong>({_RULE_ID})</strong>")
_SECTION = re.compile(r"<h2>([A-Z]{2}): ([^<]*)</h2>")
_TAG_OR_MENTION = re.compile(rf"<[^>]*>|\b({_RULE_ID})\b")


@dataclass(frozen=True)
class Rulebook:
    html: SafeString
    sections: list[tuple[str, SafeString]]
    """Each one's letters and title."""
    rules: frozenset[str]


@cache
def rulebook() -> Rulebook:
    text = (settings.STVITH_ASSETS / "docs" / "rules.md").read_text(encoding="utf-8")
    html = MarkdownIt("js-default").render(text)
    rules = frozenset(rule for _, rule in _DEFINITION.findall(html))
    sections = [(letters, mark_safe(title)) for letters, title in _SECTION.findall(html)]
    html = _DEFINITION.sub(r'<li id="\2">\1<strong>\2</strong>', html)
    html = _SECTION.sub(r'<h2 id="\1">\1: \2</h2>', html)
    html = html.replace("<table>", '<div class="scroll" tabindex="0"><table>')
    html = html.replace("</table>", "</table></div>")
    return Rulebook(_linked(html, rules, page=""), sections, rules)


def link_rules(text: str) -> SafeString:
    """The text as HTML, in which the id of each rule is a link to it."""
    return _linked(conditional_escape(text), rulebook().rules, page=reverse("rules"))


def _linked(html: str, rules: frozenset[str], page: str) -> SafeString:
    def link(found: re.Match[str]) -> str:
        rule = found[1]
        return f'<a class="rule" href="{page}#{rule}">{rule}</a>' if rule in rules else found[0]

    return mark_safe(_TAG_OR_MENTION.sub(link, html))
