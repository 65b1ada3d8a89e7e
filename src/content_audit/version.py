"""Raising it also discards users' caches and indexes."""

__version__ = "0.2.0"
