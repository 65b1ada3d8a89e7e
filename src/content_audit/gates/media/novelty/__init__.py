"""Which moments of a video show something new. docs/media.md explains the method and its limits."""
