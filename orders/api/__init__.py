"""The REST API (docs/api.md). Each reply is made from the View of the caller’s side."""
