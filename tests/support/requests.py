"""What a probe sends: its method, its query, its body and the body's type."""

import json
from urllib.parse import urlencode

JSON = "application/json"
FORM = "application/x-www-form-urlencoded"
SMALLEST_GIF = "GIF89a\1\0\1\0\0\0\0,\0\0\0\0\1\0\1\0\0\2\2\x44\1\0;"


def as_query(method="GET", **query):
    return method, query, "", FORM


def as_form(**fields):
    return "POST", {}, urlencode(fields), FORM


def as_json(method="POST", **fields):
    return method, {}, json.dumps(fields), JSON


def as_file(content, **query):
    return "POST", query, content, "application/octet-stream"
