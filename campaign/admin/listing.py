"""A searchable list whose rows come from a stored step, and not from a table."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse

from campaign.admin.pages import show
from campaign.models import Campaign

Row = Sequence[object]

_PAGE_ROWS = 250
_MAX_QUERY = 200
_HEX = re.compile(r"[a-z]{1,3}\d+")


def show_list(
    request: HttpRequest,
    campaign: Campaign,
    columns: Sequence[str],
    rows: Iterable[Row],
    *,
    tab: str,
    **context: Any,
) -> HttpResponse:
    query = request.GET.get("q", "")[:_MAX_QUERY]
    found = [list(zip(columns, row, strict=True)) for row in search(rows, query)]
    page = Paginator(found, _PAGE_ROWS).get_page(request.GET.get("page"))
    return show(
        request, campaign, "gm/list.html", tab=tab, columns=columns, page=page, q=query, **context
    )


def search(rows: Iterable[Row], query: str) -> list[Row]:
    """Rows with every word, in any case and with or without accents. `C4` does not find C42."""
    patterns = [
        re.compile(rf"\b{word}\b" if _HEX.fullmatch(word) else re.escape(word))
        for word in _plain(query).replace(",", " ").split()
    ]
    texts = ((row, _plain(" ".join(map(str, row)))) for row in rows)
    return [row for row, text in texts if all(pattern.search(text) for pattern in patterns)]


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
