"""A record as a line. It is built field by field, so what a library attaches starts out secret."""

import datetime
import logging
from typing import Any

from pythonjsonlogger.json import JsonFormatter

from stvith.logs import context, secrets

_FIELDS = ("campaign_id", "step", "method", "status", "ms")
"""Those of a call's `extra` that are written."""


def _fields(record: logging.LogRecord, *, frank: bool) -> dict[str, Any]:
    time = datetime.datetime.fromtimestamp(record.created, datetime.UTC)
    fields = {
        "time": time.isoformat(timespec="milliseconds"),
        "level": record.levelname,
        "logger": record.name,
        "message": record.getMessage() if frank else secrets.message_of(record),
        **context.current(),
        **{name: getattr(record, name) for name in _FIELDS if hasattr(record, name)},
    }
    if record.exc_info and (error := record.exc_info[1]):
        whole = logging.Formatter().formatException
        fields["traceback"] = whole(record.exc_info) if frank else secrets.traceback_of(error)
    return {name: value for name, value in fields.items() if value not in (None, [])}


class Json(JsonFormatter):
    def __init__(self, *, frank: bool) -> None:
        super().__init__()
        self.frank = frank

    def add_fields(
        self, log_data: dict[str, Any], record: logging.LogRecord, message_dict: dict[str, Any]
    ) -> None:
        log_data.update(_fields(record, frank=self.frank))


class Text(logging.Formatter):
    def __init__(self, *, frank: bool) -> None:
        super().__init__()
        self.frank = frank

    def format(self, record: logging.LogRecord) -> str:
        fields = _fields(record, frank=self.frank)
        time, level, logger, message = (
            fields.pop(name) for name in ("time", "level", "logger", "message")
        )
        traceback = fields.pop("traceback", "")
        ids = "".join(f" {name}={value}" for name, value in fields.items())
        return f"{time} {level} {logger}: {message}{ids}\n{traceback}".rstrip()
