"""The ids of the request or job in hand, which every line that it logs carries."""

import logging
import time
from contextvars import ContextVar
from typing import Any

from celery import signals

logger = logging.getLogger(__name__)

ids: ContextVar[dict[str, object] | None] = ContextVar("ids", default=None)


def current() -> dict[str, object]:
    return ids.get() or {}


def milliseconds_since(start: float) -> int:
    return round(1000 * (time.monotonic() - start))


@signals.setup_logging.connect
def _keep_the_sites_logging(**_: Any) -> None:
    """Celery leaves logging alone once this signal has a listener."""


@signals.before_task_publish.connect
def _pass_on_the_request(headers: dict[str, Any], **_: Any) -> None:
    headers["request_id"] = current().get("request_id")


@signals.task_prerun.connect
def _begin_job(task: Any, task_id: str, args: Any, **_: Any) -> None:
    job = {
        "request_id": task.request.get("request_id"),
        "task": task.name,
        "task_id": task_id,
        "task_args": [argument for argument in args or () if isinstance(argument, int)],
    }
    task.request.began = time.monotonic(), ids.set(job)


@signals.task_postrun.connect
def _end_job(task: Any, state: str, **_: Any) -> None:
    start, token = task.request.began
    if not task.request.get("celery_beat_task"):
        logger.info("Job", extra={"status": state, "ms": milliseconds_since(start)})
    ids.reset(token)
