"""Traced values, their arithmetic and logic, and how numbers and dates are read and shown."""
