"""A gate for content kept in git."""
