"""The septage program's pages on the screen."""
