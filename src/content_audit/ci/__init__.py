"""What a pull request, a merge and an approval mean, on any host."""
