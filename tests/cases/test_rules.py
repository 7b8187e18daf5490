"""Every case under tests/cases/ is a test."""

import pytest

from cases.files import judge
from tests.support.casebook import CASES


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.id)
def test_case(case):
    assert case.about
    assert case.expect
    assert judge(case).failures == []


def test_no_two_cases_have_one_id():
    assert len({case.id for case in CASES}) == len(CASES)
