"""Manure spreading: NR 151 subch. II, NR 243.14 and NRCS 590."""
