"""The documents of the storage design, which the siting program includes."""
