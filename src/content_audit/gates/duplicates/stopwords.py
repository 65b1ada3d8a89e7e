"""Words that say nothing of a text's subject, without accents. One set serves every language."""

from content_audit.lang import word_lists

STOP_WORDS = word_lists.words("stop_words")
