"""The siting program's records: its inputs only."""
