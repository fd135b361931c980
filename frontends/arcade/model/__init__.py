"""The logic behind the screens. Nothing here needs OpenGL."""
