"""Signing certificates, the names in them, and pyHanko."""
