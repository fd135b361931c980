"""Worksheets: questions on real positions, each with its answer and its proof."""
