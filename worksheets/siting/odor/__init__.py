"""Worksheet 2: odor management, ATCP 51.14."""
