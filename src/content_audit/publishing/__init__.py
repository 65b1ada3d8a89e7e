"""Tickets, the risk light and confirmation: what stands between a seal and a post."""
