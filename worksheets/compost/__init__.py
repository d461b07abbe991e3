"""Composting facilities: s. NR 502.12."""
