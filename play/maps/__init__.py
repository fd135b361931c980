"""Lay worlds out and draw them on any `Canvas`: the window's, or an SVG file's.

Nothing here needs OpenGL. A spot on a plan is a complex number, with north as ``1j``.
"""
