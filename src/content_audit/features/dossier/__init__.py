"""`dossier add`: from a source to the points of a dossier."""
