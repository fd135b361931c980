"""World files of other programs, read as overlays."""
