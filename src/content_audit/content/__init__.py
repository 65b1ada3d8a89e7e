"""Git, files and their one reading as pieces."""
