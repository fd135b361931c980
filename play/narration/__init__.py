"""Tell a game in lines of text, for the terminal, the page, transcripts and language models."""
