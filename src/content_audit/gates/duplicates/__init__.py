"""Is this piece already published?"""
