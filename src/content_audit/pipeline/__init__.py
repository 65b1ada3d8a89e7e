"""The one road: select, read, run the gates, decide, seal."""
