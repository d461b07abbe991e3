"""Declaring and checking rules: verdicts, findings, logs and rule tables."""
