"""Agents that play from frames alone, and the coaches that reason as they do."""
