"""Setting a repository up (`init`), and finding the holes in a set-up (`doctor`)."""
