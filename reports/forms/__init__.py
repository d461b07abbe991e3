"""Filling an agency's own blank form with a report's values."""
