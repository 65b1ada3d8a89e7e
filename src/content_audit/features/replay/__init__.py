"""`replay`: what the gate would have said to the commits that a repository has already accepted."""
