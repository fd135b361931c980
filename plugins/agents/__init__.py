"""Agents that play from frames alone."""
