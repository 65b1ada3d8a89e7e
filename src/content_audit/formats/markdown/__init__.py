"""Separates the prose of a Markdown body from its markup, and keeps the source offset of every character."""
