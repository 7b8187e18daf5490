import pytest


@pytest.fixture
def drill(db):
    """See `tests.support.drill`."""
    from tests.support.drill import start_drill

    return start_drill()
