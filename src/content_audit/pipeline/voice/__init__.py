"""The writer's own voice: what editing changes in first drafts, and what `producir` learns from it."""
