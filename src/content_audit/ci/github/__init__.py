"""What the GitHub Action runs: pull requests, approvals by comment, and the seals of the default branch."""
