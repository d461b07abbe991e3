"""The septage program's records: its inputs only."""
