"""Wisconsin's rules: one package for each program, and `site` for what they share."""
