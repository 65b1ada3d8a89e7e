"""Publishes sealed pieces: tickets, risk levels, approvals and confirmation."""
