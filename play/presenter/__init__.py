"""What the terminal, the window and the page decide alike, with no drawing in it."""
