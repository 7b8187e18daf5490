"""Scenarios, campaigns, seats and steps, the jobs that resolve them, and the GM's admin."""
