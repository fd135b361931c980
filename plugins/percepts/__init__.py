"""Rules that sense."""
