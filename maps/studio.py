"""Drawing in a child process, which holds up no other request and gives its memory back."""

import atexit
import io
import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any, TypeVar, TypeVarTuple

from engine.model.board import Board, MapData

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_IDLE_SECONDS = 60
_CACHED_BOARDS = 2


class StudioError(RuntimeError):
    """The child was killed, as the system does when memory runs out."""


class Studio:
    """Does one job at a time. Its child starts with the first, and ends when none has come."""

    def __init__(self, idle_seconds: float = _IDLE_SECONDS) -> None:
        self._idle_seconds = idle_seconds
        self._lock = threading.Lock()
        self._child: subprocess.Popen[bytes] | None = None
        self._closing: threading.Timer | None = None
        atexit.register(self._dismiss)

    def run(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Gives or raises what `work` does, which is a module's function that needs no Django."""
        job = _pickled((work, arguments))
        with self._lock:
            try:
                outcome: T | Exception = self._ask(job)
            except BaseException:
                # Or an answer that nobody read would go to the next job.
                self._dismiss()
                raise
            self._close_when_idle()
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def close(self) -> None:
        with self._lock:
            self._dismiss()

    def _ask(self, job: bytes) -> Any:
        if self._child is None or self._child.poll() is not None:
            self._dismiss()
            self._child = _start()
        assert self._child.stdin and self._child.stdout
        try:
            pickle.dump(job, self._child.stdin)
            self._child.stdin.flush()
            return pickle.load(self._child.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            raise StudioError("the drawing process ended before it had answered") from error

    def _close_when_idle(self) -> None:
        if self._closing:
            self._closing.cancel()
        self._closing = threading.Timer(self._idle_seconds, self.close)
        self._closing.daemon = True
        self._closing.start()

    def _dismiss(self) -> None:
        if child := self._child:
            self._child = None
            with suppress(OSError), child:
                child.kill()


pictures = Studio()
tiles = Studio()
"""Apart, so that nobody's map waits for another's PDF."""


def _start() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", "-c", f"import {__name__}; {__name__}.serve()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
    )


def serve() -> None:
    """The child's whole life. It ends with its parent, however that ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    jobs, answers, sys.stdout = sys.stdin.buffer, sys.stdout.buffer, sys.stderr
    with suppress(EOFError, BrokenPipeError):
        while True:
            answers.write(_answer(pickle.load(jobs)))
            answers.flush()


def _answer(job: bytes) -> bytes:
    try:
        work, arguments = pickle.loads(job)
        return _pickled(work(*arguments))
    except Exception as error:
        error.add_note("".join(traceback.format_tb(error.__traceback__)))
        return _pickled(error)


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        """A board goes without its lookups, and an error without a second call of `__init__`."""
        if isinstance(value, Board):
            return _board, (value.data,)
        if isinstance(value, Exception):
            return _error, (type(value), value.args), vars(value)
        return NotImplemented


def _pickled(value: object) -> bytes:
    file = io.BytesIO()
    pickler = _Pickler(file)
    # Values hold no cycles, and noting each as seen would take megabytes for every View.
    pickler.fast = True
    pickler.dump(value)
    return file.getvalue()


@lru_cache(maxsize=_CACHED_BOARDS)
def _board(data: MapData) -> Board:
    return Board(data)


def _error(kind: type[Exception], arguments: tuple[object, ...]) -> Exception:
    error = kind.__new__(kind)
    error.args = arguments
    return error
