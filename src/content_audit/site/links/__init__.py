"""Where a piece's links lead, as the site serves them.

No code of the site's is run, so much is unknown. A link is a fault only where the repository shows that it is one.
"""
