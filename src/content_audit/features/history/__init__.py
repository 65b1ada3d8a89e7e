"""`history`: a piece's sealed runs, and what became of each correction."""
