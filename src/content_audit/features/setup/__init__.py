"""Setting a repository up (`init`), and finding what a set-up lets through (`doctor`)."""
