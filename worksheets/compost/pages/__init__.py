"""The compost program's pages on the screen."""
