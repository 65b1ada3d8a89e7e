"""One module per provider. Each sends one request once; patience and accounts are the caller's."""
