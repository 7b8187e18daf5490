"""Drafting, checking and sealing orders; the war room."""
