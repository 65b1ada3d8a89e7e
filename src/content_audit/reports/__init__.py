"""From a result to text, one file per format."""
