"""Keys, the DSSE envelope, statements and the add-only store of seals."""
