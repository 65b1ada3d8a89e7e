"""File formats: Markdown and its dialects, front matter, transcripts and pictures."""
