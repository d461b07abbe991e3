"""Worksheet 5: runoff management, ATCP 51.20."""
