"""The five gates. Each returns data and knows nothing of the others."""
