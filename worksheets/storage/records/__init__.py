"""Storage design's records: its inputs only."""
