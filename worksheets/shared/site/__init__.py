"""The site, its people, its herd, and what stands on and around it."""
