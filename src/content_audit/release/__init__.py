"""Writes informes, and verifies, adopts and approves for a release."""
