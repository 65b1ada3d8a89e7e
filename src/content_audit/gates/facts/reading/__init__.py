"""The piece and its dossier, read alike: sentences, figures, words, speakers and credits. Nothing is judged."""
