"""Words, leftovers, links and platform limits."""
