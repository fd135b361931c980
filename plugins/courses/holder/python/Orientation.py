"""The ways to face in Holder's simulator, anticlockwise."""

# ruff: noqa: N999
RIGHT = 0
UP = 1
LEFT = 2
DOWN = 3
