"""Judge each move and shot by what could be known before it, and say what decided a game."""
