"""The referee's screen, for any of the systems in `tactics.refereed`."""
