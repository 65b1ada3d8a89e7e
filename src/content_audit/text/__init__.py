"""Plain text: decoding, folding, patterns and figures."""
