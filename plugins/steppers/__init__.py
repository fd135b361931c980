"""Many games at once on NumPy arrays. `bitboard` is built from a level's claims.

`coverage` says whether it can be, `terrain` works out what depends on the map alone, `dealer`
places things, `games` holds the arrays, and `effects` does to them what the claims say.
"""
