"""The page on which the site is drawn."""
