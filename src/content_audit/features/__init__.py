"""What stands beside the gate, one package each. None imports another."""
