"""One module per provider. Each sends one request once; retries and costs are the caller's."""
