"""What the terminal, the window and the page decide alike, as plain data and calls.

`controller` follows a run in play, `actions` is the table of all that a player can ask for, and
`typed` reads a line. `panel`, `menu` and `replay` say what is shown. A frontend keeps its layout,
keys and animation.
"""
