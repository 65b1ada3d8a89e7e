"""Runs the linters that the policy names, and makes their findings ours."""
