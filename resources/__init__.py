"""Data shipped with Headland: rule tables, examples, fonts and icons."""
