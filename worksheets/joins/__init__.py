"""What joins two programs. The catalog lists it, so that neither program imports the other."""
