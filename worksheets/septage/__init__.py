"""Septage: ch. NR 113."""
