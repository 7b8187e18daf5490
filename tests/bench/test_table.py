import pytest

from bench import __main__ as table
from bench.rows import Row, UnavailableError


def met():
    return Row("Easy", "1 ms", "", "1 ms", "2 ms", True)


def missed():
    return [met(), Row("Hard", "3 ms", "", "3 ms", "2 ms", False)]


def absent():
    raise UnavailableError("No server.")


@pytest.mark.parametrize(
    ("name", "status", "words"),
    [("met", 0, "| 2 ms | yes |"), ("missed", 1, "| NO |"), ("absent", 0, "Not run. No server.")],
)
def test_the_exit_status_says_whether_a_goal_was_missed(monkeypatch, capsys, name, status, words):
    monkeypatch.setattr(table, "MEASURES", {name: f"tests.bench.test_table:{name}"})
    monkeypatch.setattr("sys.argv", ["bench"])
    assert table.main() == status
    assert words in capsys.readouterr().out
