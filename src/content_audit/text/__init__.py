"""Plain text: decoding, folding, words, sentences, quotations, patterns and figures."""
