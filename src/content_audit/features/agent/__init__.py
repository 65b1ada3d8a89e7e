"""The Claude Code plugin's logic. It runs before every shell command, so it imports only the standard library."""
