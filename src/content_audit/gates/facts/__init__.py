"""Checks a piece's claims against its dossier."""
