"""One import for every table: read a grid, match its columns, then make one edit or refuse."""
