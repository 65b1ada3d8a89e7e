"""The outside systems that drive the gate: GitHub and coding agents."""
