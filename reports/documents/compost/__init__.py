"""The documents of the compost program."""
