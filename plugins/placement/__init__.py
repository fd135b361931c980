"""Rules that put things in their first places, and keep a layout playable."""
