import os
import signal
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from engine.model.board import Board, MapData
from engine.model.offers import Refused
from engine.model.settings import Rules
from engine.rules.amendments import amended
from maps import terrain
from maps.studio import Studio, StudioError
from tests.support.servers import wait_until


@pytest.fixture
def studio():
    studio = Studio()
    yield studio
    studio.close()


def test_a_tile_is_the_same_as_one_drawn_here(studio):
    board = Board(MapData("Small", 4, 4, heavy_woods=("B2",)))
    assert studio.run(terrain.tile_file, board, 1, 0, 0) == terrain.tile_file(board, 1, 0, 0)


def test_each_thread_gets_its_own_answer_from_one_child(studio):
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda n: studio.run(str, n), range(40))) == list(map(str, range(40)))
        assert len(set(pool.map(lambda _: studio.run(os.getpid), range(8))) - {os.getpid()}) == 1


def test_an_error_comes_back_whole_and_printing_does_no_harm(studio):
    child = studio.run(os.getpid)
    with pytest.raises(Refused, match="no setting called luck") as caught:
        studio.run(amended, Rules(), {"luck": 1})
    assert caught.value.rule == "PL-5"
    assert studio.run(print, "noise") is None
    assert studio.run(os.getpid) == child


def test_a_child_that_dies_costs_one_job(studio):
    with pytest.raises(StudioError, match="ended before"):
        studio.run(signal.raise_signal, signal.SIGTERM)
    assert studio.run(abs, -1) == 1


def test_an_idle_child_ends_and_the_next_job_starts_another():
    studio = Studio(idle_seconds=0.05)
    child = studio.run(os.getpid)
    wait_until(lambda: not psutil.pid_exists(child), "the child to end")
    assert studio.run(os.getpid) != child
