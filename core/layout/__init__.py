"""The blocks of a page, and charts."""
