"""Advice on slips that need no configuration: in words, markup, structure and dates."""
