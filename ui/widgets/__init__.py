"""Widgets that any program's pages are drawn with."""
