"""The reasoner: it folds a game's frames under its level's claims, and names no game.

Read `reasoner` first. `turns` reads a frame as evidence, `beliefs` holds what follows from
it, and `counting` turns that into chances.
"""
