"""The compost program's rules, and the records that bear on each answer."""
