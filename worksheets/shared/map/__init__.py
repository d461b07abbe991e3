"""The site map: what is drawn, how it is measured, and how it is imported and printed."""
