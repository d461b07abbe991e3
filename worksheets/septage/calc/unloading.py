"""TODO Before unloading: whether the next load may go on each field, how thinly, and on what conditions."""

HUNDREDTHS, MOST_GALLONS = 100, 100_000
