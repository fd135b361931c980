"""Draw maps with characters."""
