"""Score terms, and the rules that end a game."""
