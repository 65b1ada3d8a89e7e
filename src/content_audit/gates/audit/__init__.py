"""A generator answers a checklist, and code decides whether the answer is acceptable."""
