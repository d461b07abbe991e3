"""Fields and records, the book that holds them with its one cache, and edits."""
