"""The words that `import` and `template` take in place of a table's name."""

WHOLE, MAP, NARRATIVE = "all", "map", "narrative"
