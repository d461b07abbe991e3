"""TODO A structure's cross-section, and its balance over a year."""

WHOLE_HEIGHT, DETAIL_HEIGHT, LINE = 34, 104, 12
