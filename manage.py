#!/usr/bin/env python
"""Django's commands, and the site's own. An installed copy runs them as `stvith COMMAND`."""

from stvith.cli import main

if __name__ == "__main__":
    main()
