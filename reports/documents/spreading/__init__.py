"""The spreading program's documents."""
