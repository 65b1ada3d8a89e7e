"""The language server: the gates' findings in an editor, as the writer types."""
