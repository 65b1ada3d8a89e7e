"""Finds pieces that repeat what is already published."""
