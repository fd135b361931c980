"""The rules, one game at a time, in the part of Python that Numba compiles.

`turn` plays a command, `deal` begins a game, `memory` keeps the player's map, and `batch` loops
over the games. ``rules`` is always a record of type `RULES`, and ``game`` of a `game_type`.
"""
