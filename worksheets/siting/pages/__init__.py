"""The siting program's pages on the screen."""
