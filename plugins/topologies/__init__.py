"""Topologies: the shapes that a world can take."""
