"""Model providers and the one ask, validate, retry loop."""
