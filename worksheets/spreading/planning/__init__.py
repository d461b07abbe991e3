"""Proposing a season's plan: where and when each source's manure goes, within every rule."""
