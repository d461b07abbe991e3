"""The siting program's rules, and the records that bear on each answer."""
