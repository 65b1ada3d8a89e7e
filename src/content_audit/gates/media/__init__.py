"""Measurements of the video, the transcript and the thumbnail."""
