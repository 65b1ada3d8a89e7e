"""A piece may claim only what its dossier says."""
