"""The site map: what is drawn, what is measured from it, and the maps that are printed."""
