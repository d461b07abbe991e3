"""PDF output, signing and verifying. What is printed comes from the same sheets that the window shows."""
