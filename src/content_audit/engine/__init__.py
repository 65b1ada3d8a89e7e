"""Selects pieces, runs the gates on them and decides."""
