"""GitHub's side of `ci`: its API, its events, its runner, and what is reported to it."""
