"""`python -m bench [NAME...]` prints the speed table. docs/speed.md gives the method."""

import argparse
import multiprocessing
from concurrent.futures import ProcessPoolExecutor

from bench.rows import take

MEASURES = ("movement", "supply", "step", "war_room", "scale", "battle")
HEADINGS = ("Work", "Measured", "Baseline", "Result", "Goal", "Met", "Peak memory")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument("names", metavar="NAME", nargs="*", help=", ".join(MEASURES))
    names = parser.parse_args().names or MEASURES
    if unknown := [name for name in names if name not in MEASURES]:
        parser.error(f"no measure is called {unknown[0]}")
    _print(HEADINGS)
    _print(("---",) * len(HEADINGS))
    for name in names:
        # A process for each, so that its peak memory is its own.
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            _print(pool.submit(take, name).result())


def _print(cells: tuple[str, ...]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
