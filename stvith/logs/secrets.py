"""Taking the secrets out of what libraries and exceptions say."""

import logging
import os
import re
import traceback
from collections.abc import Iterator, Mapping

_URL = re.compile(r"\b([a-z][a-z0-9+]{1,15})://\S+", re.IGNORECASE)
_PATH = re.compile(r"(?<![\w/])/\S+")
_TOKEN = re.compile(r"\b[0-9a-f]{32,}\b", re.IGNORECASE)

_OF_THE_MACHINE = (
    "billiard.exceptions.WorkerLostError",
    "builtins.ConnectionError",
    "builtins.ImportError",
    "builtins.PermissionError",
    "builtins.TimeoutError",
    "django.core.exceptions.DisallowedHost",
    "django.core.exceptions.ImproperlyConfigured",
    "django.db.utils.InterfaceError",
    "django.db.utils.OperationalError",
    "kombu.exceptions.OperationalError",
    "redis.exceptions.ConnectionError",
    "redis.exceptions.TimeoutError",
    "socket.gaierror",
    "ssl.SSLError",
)
"""Their messages help a host. Any other's may quote an order, a position or a password."""


def scrubbed(text: str) -> str:
    """With no URL or path, which may hold a password or a code, and no seed, token or key."""
    if key := os.environ.get("SECRET_KEY"):
        text = text.replace(key, "[key]")
    return _TOKEN.sub("[token]", _PATH.sub("[path]", _URL.sub(r"[\1 URL]", text)))


def message_of(record: logging.LogRecord) -> str:
    """Its message, in which each exception is only named."""
    text, error = str(record.msg), record.exc_info[1] if record.exc_info else None
    if isinstance(record.args, Mapping):
        # Celery quotes a job's exception here, as text.
        text %= {**record.args, "exc": described(error) if error else "an exception"}
    elif record.args:
        text %= tuple(_without(argument, error, record) for argument in record.args)
    elif error and str(error):
        text = text.replace(str(error), described(error))
    return scrubbed(text)


def described(error: BaseException) -> str:
    name = type(error).__name__
    if isinstance(error, OSError) and error.errno and type(error).__module__ == "builtins":
        return f"{name}: {os.strerror(error.errno)}"
    if any(f"{kind.__module__}.{kind.__name__}" in _OF_THE_MACHINE for kind in type(error).mro()):
        first_line, _, _ = str(error).partition("\n")
        return f"{name}: {scrubbed(first_line)}"
    return name


def traceback_of(error: BaseException) -> str:
    """Where it and its causes were raised, the first cause first."""
    return "\n".join(
        "".join(["Traceback:\n", *traceback.format_tb(each.__traceback__), described(each)])
        for each in reversed(list(_chain(error)))
    )


def _without(argument: object, error: BaseException | None, record: logging.LogRecord) -> object:
    if isinstance(argument, BaseException):
        return described(argument)
    if error and isinstance(argument, str) and argument in (str(error), repr(error)):
        return described(error)
    # Django passes a request's path, which may have spaces in it.
    if hasattr(record, "request") and isinstance(argument, str) and argument.startswith("/"):
        return "[path]"
    return argument


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__
