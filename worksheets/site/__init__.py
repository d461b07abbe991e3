"""What the programs share: the place, its people, its herd and its structures."""
