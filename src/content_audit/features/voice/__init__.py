"""`voice`: learns the writer's style from how first drafts are edited, for `producir` to follow."""
