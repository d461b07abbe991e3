"""The build for people with no Python. It is not part of the wheel."""
