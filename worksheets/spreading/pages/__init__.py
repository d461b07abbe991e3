"""The spreading program's pages, with the rules that concern a whole farm, field or source."""
