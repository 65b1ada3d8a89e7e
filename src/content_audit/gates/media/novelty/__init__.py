"""Which moments of a video show something new. docs/novelty.md explains the method and its limits."""
