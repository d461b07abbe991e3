"""What the programs share: the site, its people and herd, land, and the map. It imports no program."""
