"""Each platform's limits and markup, counted as that platform counts."""
