"""Publishes sealed pieces: tickets, risk levels, oks, senders, confirmation and the agenda."""
