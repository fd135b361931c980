"""What a player may be shown: what they know, how things look, and a level's public part."""
