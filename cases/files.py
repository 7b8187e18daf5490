"""Reading case files and judging them."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import documents
from cases.format import Case, CaseError
from cases.outcome import differences, outcome
from cases.play import play


class Judged(NamedTuple):
    case: Case
    outcome: dict[str, Any]
    failures: list[str]
    """Each part of `expect` that does not hold."""


def read_cases(path: Path) -> tuple[documents.Document, tuple[Case, ...]]:
    document = documents.read(path)
    if not isinstance(document.data, list):
        raise document.error((), "must be a list of cases, each beginning with “- id:”")
    return document, documents.convert(document, tuple[Case, ...])


def judge(case: Case) -> Judged:
    """Raises CaseError if the case contradicts itself."""
    came = outcome(play(case))
    return Judged(case, came, list(differences(case.expect, came)))


def adjudicate(paths: Iterable[Path]) -> list[Judged]:
    """Raises DocumentError, naming the file and the line, if any file is malformed."""
    judged: dict[str, Judged] = {}
    for document, cases in [read_cases(path) for path in paths]:
        for number, case in enumerate(cases):
            try:
                if case.id in judged:
                    raise CaseError("Another case has this id.", "id")
                judged[case.id] = judge(case)
            except CaseError as error:
                raise document.error((number, *error.where), f"{case.id}: {error}") from error
    return list(judged.values())
