"""`make test-postgres`: the tests that use the database, on a throw-away PostgreSQL.

This module is also the pytest plugin that picks them. It leaves out the browser's tests, which
are slow and add no query, and the twin campaigns, whose ids must roll back as only SQLite's do.
"""

import os
import subprocess
import sys

from tests.support import servers


def pytest_collection_modifyitems(config, items):
    config.hook.pytest_deselected(items=[item for item in items if not _is_wanted(item)])
    items[:] = filter(_is_wanted, items)


def _is_wanted(item):
    fixtures = set(item.fixturenames)
    uses_database = fixtures & {"db", "transactional_db"} or item.get_closest_marker("django_db")
    return uses_database and "browser" not in fixtures and item.path.parent.name != "fog"


if __name__ == "__main__":
    with servers.postgres_server() as url:
        command = [sys.executable, "-m", "pytest", "-p", __spec__.name, *sys.argv[1:]]
        run = subprocess.run(command, env=os.environ | {"STVITH_TEST_DATABASE_URL": url})
    sys.exit(run.returncode)
