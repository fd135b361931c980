"""Panels, text and buttons: what screens are painted with."""
