"""One folder for each language, with its messages and its word lists."""
