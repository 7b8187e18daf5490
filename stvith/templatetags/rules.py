"""`{{ line.rule|rule_link }}` links a rule's id, or each id in a sentence, to the rulebook."""

from django import template

from campaign.rulebook import link_rules

register = template.Library()
register.filter("rule_link", link_rules)
