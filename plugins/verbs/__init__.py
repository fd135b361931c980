"""Verbs: what a player can do."""
