"""Mode `producir`: a model rewrites the piece, and the gates judge each new text."""
