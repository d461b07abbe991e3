"""The spreading program's records: its inputs only."""
