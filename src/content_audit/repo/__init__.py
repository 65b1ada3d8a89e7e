"""Git, and a set of files read from the disk, the index or a commit."""
