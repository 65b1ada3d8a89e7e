"""Prose told from markup, with the source offset of every character."""
