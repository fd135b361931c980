"""Steppers: whole games of one pack, played many at a time on NumPy arrays."""
