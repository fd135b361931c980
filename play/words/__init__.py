"""Words in and out: read what a player types, and put frames into sentences."""
