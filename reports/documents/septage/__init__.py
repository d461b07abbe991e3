"""The septage program's documents."""
