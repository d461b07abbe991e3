"""The septage program's rules, and the records that bear on each answer."""
