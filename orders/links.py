"""Addresses that pages and the API hand out."""

from django.urls import reverse


def rule_url(rule: str) -> str:
    return f"{reverse('rules')}#{rule}"


def sheet_url(campaign_id: int) -> str:
    return reverse("orders:sheet", args=[campaign_id])
