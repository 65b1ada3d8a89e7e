"""`register`: a piece and its manifest, written or updated from a few flags."""
