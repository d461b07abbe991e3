"""The compost program's records: its inputs only."""
