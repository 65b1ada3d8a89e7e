"""What every layer shares: configuration, results, errors, messages and the cache."""
